//! Checks the rule of the design that the compiler can't: only their table knows the features.

use std::path::Path;

use walkdir::WalkDir;

#[test]
fn no_feature_is_imported_but_by_the_table() {
    let dashboard = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/bin/lifeboard/dashboard");
    let features = dashboard.join("features");
    for entry in WalkDir::new(&dashboard) {
        let path = entry.unwrap().into_path();
        if path.extension() != Some("rs".as_ref()) || path.ends_with(file!()) {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]").next().unwrap().replace("features::Features", "");
        assert!(!code.contains("features::"), "{path:?}");

        // From the top file of a feature, `super` leads to the other features.
        let module = if path.ends_with("mod.rs") { path.parent().unwrap() } else { &path };
        let way_out = if module.parent() == Some(&features) { "super::" } else { "super::super::" };
        let is_in_a_feature = module.starts_with(&features) && module != features;
        assert!(!(is_in_a_feature && code.contains(way_out)), "{path:?}");
    }
}
