//! The routes that the server really has, read from its source.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use regex::Regex;

/// Each as `GET /games/{game}`.
pub fn all() -> BTreeSet<String> {
    under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web"), "")
}

fn under(path: &Path, prefix: &str) -> BTreeSet<String> {
    if !path.is_dir() {
        return in_code(&fs::read_to_string(path).unwrap(), prefix);
    }
    let prefix = if path.ends_with("web/api") { "/api/v1" } else { prefix };
    fs::read_dir(path).unwrap().flat_map(|entry| under(&entry.unwrap().path(), prefix)).collect()
}

/// Panics at a way of routing that it cannot follow, so that no route slips by.
fn in_code(code: &str, prefix: &str) -> BTreeSet<String> {
    let pattern = |pattern| Regex::new(pattern).unwrap();
    let mut routes = BTreeSet::new();
    if !code.contains("Router") && !code.contains("utoipa::path") {
        return routes;
    }
    let nest = pattern(r#"\.nest\(\s*"([^"]*)",\s*(\w+),?\s*\)"#);
    let nests: BTreeMap<&str, &str> =
        nest.captures_iter(code).map(|found| found.extract()).map(|(_, [path, name])| (name, path)).collect();
    let followed = nests.len() + code.matches(".nest(\"/api/v1\", api::routes(").count();
    assert_eq!(
        code.matches(".nest(").count(),
        followed,
        "nest only a router that `let` has named in that file"
    );
    assert!(!code.contains(".route_service(") && !code.contains(".nest_service("));

    let (named, literal) = (pattern(r"let (\w+) =\s+Router::new"), pattern(r#"^\s*"([^"]*)""#));
    let method = pattern(r"\b(get|head|post|put|patch|delete|options|any|on)(?:_service)?\(");
    for statement in code.split(';') {
        let nested = named.captures(statement).and_then(|found| nests.get(&found[1])).unwrap_or(&"");
        for call in statement.split(".route(").skip(1).map(arguments) {
            let path = &literal.captures(call).expect("a route's path is written out")[1];
            let path = if path == "/" && !nested.is_empty() { "" } else { path };
            assert!(method.is_match(call), "the methods of {path} are written out");
            routes.extend(
                method
                    .captures_iter(call)
                    .map(|found| format!("{} {prefix}{nested}{path}", found[1].to_uppercase())),
            );
        }
    }
    let described = pattern(r#"utoipa::path\(\s*(\w+),\s*path = "([^"]*)""#);
    assert_eq!(described.find_iter(code).count(), code.matches("utoipa::path(").count());
    routes.extend(
        described
            .captures_iter(code)
            .map(|found| format!("{} {prefix}{}", found[1].to_uppercase(), &found[2])),
    );
    routes
}

/// As far as the bracket that ends the call.
fn arguments(rest: &str) -> &str {
    let mut depth = 1;
    let end = rest.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0
    });
    &rest[..end.unwrap_or(rest.len())]
}
