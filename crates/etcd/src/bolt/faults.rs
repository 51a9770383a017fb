//! What is wrong with a file. Reading goes on past each fault, so that the rest can be salvaged.

#[derive(Default)]
pub struct Faults(pub Vec<String>);

impl Faults {
    #[cold]
    pub fn in_page(&mut self, page: u64, fault: &str) {
        self.0.push(format!("page {page} is damaged: {fault}"));
    }
}
