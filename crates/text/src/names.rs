//! Suggestions for misspelt names.

/// Longer than any name in the schema; the rest of a name is not compared.
const COMPARED_CHARS: usize = 96;

/// The candidate that `name` most probably means, or `None` if there are no candidates.
///
/// Case, underscores and hyphens only break ties.
pub fn nearest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name: String = name.chars().take(COMPARED_CHARS).collect();
    let folded = fold(&name);
    candidates
        .map(|candidate| {
            let score = (likeness(&folded, &fold(candidate)), likeness(&name, candidate));
            (score, candidate)
        })
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, candidate)| candidate)
}

/// Edit distance finds slips of the finger; Jaro-Winkler finds names that were cut short.
fn likeness(a: &str, b: &str) -> f64 {
    strsim::normalized_damerau_levenshtein(a, b) + strsim::jaro_winkler(a, b)
}

fn fold(name: &str) -> String {
    name.chars()
        .filter(|c| !matches!(c, '_' | '-'))
        .map(|c| c.to_ascii_lowercase())
        .take(COMPARED_CHARS)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::nearest;

    const NAMES: [&str; 7] =
        ["name", "namespace", "image", "imagePullPolicy", "containers", "podIP", "podIPs"];

    #[test]
    fn finds_the_intended_name() {
        for (typed, meant) in [
            ("nmae", "name"),
            ("name_space", "namespace"),
            ("IMAGE", "image"),
            ("image_pull_policy", "imagePullPolicy"),
            ("imagePull", "imagePullPolicy"),
            ("container", "containers"),
            ("pod_ips", "podIPs"),
        ] {
            assert_eq!(nearest(typed, NAMES.into_iter()), Some(meant), "{typed}");
        }
    }

    #[test]
    fn answers_whenever_there_is_a_candidate() {
        assert!(nearest(&"é".repeat(1 << 22), NAMES.into_iter()).is_some());
        assert!(nearest("", NAMES.into_iter()).is_some());
        assert_eq!(nearest("name", std::iter::empty()), None);
    }
}
