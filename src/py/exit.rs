//! Keeps daemon threads from aborting the process as the interpreter exits.
//!
//! Before 3.14, CPython ends such a thread by `pthread_exit` when it next wants the GIL. glibc then
//! unwinds its stack, which aborts on meeting a Rust frame, and there is one whenever we have called
//! Python code or released the GIL. So the thread is parked instead, as CPython 3.14 does by itself.
//! A guard that parks when it is unwound would not do: wheels that Zig links have an unwinder of
//! their own, which crashes on glibc's state.

#![allow(unsafe_code)]

/// Protects this thread from now on. It is cheap to call again.
#[inline]
pub fn protect_thread() {
    #[cfg(all(target_os = "linux", target_env = "gnu", not(Py_3_14)))]
    let _ = glibc::HANDLER.try_with(|_| ());
}

#[cfg(all(target_os = "linux", target_env = "gnu", not(Py_3_14)))]
mod glibc {
    use std::ffi::{c_int, c_void};

    /// Room for a `struct _pthread_cleanup_buffer`.
    type Record = [usize; 4];

    unsafe extern "C" {
        fn _pthread_cleanup_push(at: *mut Record, run: extern "C" fn(*mut c_void), on: *mut c_void);
        fn _pthread_cleanup_pop(at: *mut Record, execute: c_int);
    }

    /// glibc runs a handler once unwinding has passed its record. One that lies off the stack
    /// counts as passed from the start, so it runs before any frame is unwound.
    pub struct Handler(*mut Record);

    thread_local! {
        pub static HANDLER: Handler = {
            let record = Box::into_raw(Box::default());
            // SAFETY: the record stays where it is until `drop` has unlinked it.
            unsafe { _pthread_cleanup_push(record, park_at_exit, std::ptr::null_mut()) };
            Handler(record)
        };
    }

    impl Drop for Handler {
        fn drop(&mut self) {
            // SAFETY: this thread pushed the record, and as it ends it has no later ones.
            unsafe {
                _pthread_cleanup_pop(self.0, 0);
                drop(Box::from_raw(self.0));
            }
        }
    }

    extern "C" fn park_at_exit(_: *mut c_void) {
        // SAFETY: any thread may ask this at any time. It is false once finalization has begun.
        while unsafe { pyo3::ffi::Py_IsInitialized() } == 0 {
            std::thread::park();
        }
    }
}
