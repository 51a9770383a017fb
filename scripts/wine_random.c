// Windows 10's source of random bytes, which Rust's standard library imports and Wine 8 lacks.
// `scripts/wine` compiles this into Wine's folder. It is no part of any wheel.

#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return RtlGenRandom(data, (ULONG)size);
}
