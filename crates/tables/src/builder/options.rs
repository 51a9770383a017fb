//! The options of `proto/k8sfast/options.proto`, and a few more, as descriptors carry them here.
//!
//! prost's descriptor types have no room for extensions, so each option is an uninterpreted one: a
//! name and a text, which for a flag is empty.

use prost_types::UninterpretedOption;
use prost_types::uninterpreted_option::NamePart;

pub fn option(name: &str, value: &str) -> UninterpretedOption {
    UninterpretedOption {
        name: vec![NamePart { name_part: name.into(), is_extension: true }],
        identifier_value: Some(value.into()),
        ..Default::default()
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Options<'a>(pub &'a [UninterpretedOption]);

impl<'a> Options<'a> {
    pub fn text(self, name: &str) -> Option<&'a str> {
        let is_named = |it: &&UninterpretedOption| it.name.iter().any(|it| it.name_part == name);
        self.0.iter().find(is_named).map(UninterpretedOption::identifier_value)
    }

    pub fn flag(self, name: &str) -> bool {
        self.text(name).is_some()
    }
}
