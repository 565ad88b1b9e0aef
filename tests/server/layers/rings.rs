//! Modules that import one another, even by way of others.

use std::collections::{BTreeMap, BTreeSet};

use super::Source;

/// A folder, and a file or folder in it. The folder's own `mod.rs` counts as one more.
type Member = (String, String);

struct Crate<'a>(BTreeMap<&'a [String], (&'a Source, Vec<String>)>);

impl<'a> Crate<'a> {
    /// The module that defines what a path names, through any others that pass it on.
    fn home_of(&self, path: &str) -> Option<&'a [String]> {
        let parts: Vec<String> = path.strip_prefix("crate::")?.split("::").map(str::to_owned).collect();
        let (source, paths) = (1..=parts.len()).rev().find_map(|depth| self.0.get(&parts[..depth]))?;
        let Some(item) = parts.get(source.module.len()) else { return Some(&source.module) };
        let is_defined = ["struct", "enum", "type", "trait", "const", "static", "fn"].iter().any(|kind| {
            [' ', '<', '(', ':', ';'].iter().any(|next| source.code.contains(&format!("{kind} {item}{next}")))
        });
        let taken = paths.iter().find(|other| other.ends_with(&format!("::{item}")) && *other != path);
        taken.filter(|_| !is_defined).map_or(Some(&source.module), |taken| self.home_of(taken))
    }
}

fn imports(sources: &[Source]) -> BTreeMap<Member, BTreeSet<Member>> {
    let all = Crate(sources.iter().map(|source| (&source.module[..], (source, source.paths()))).collect());
    let mut imports: BTreeMap<Member, BTreeSet<Member>> = BTreeMap::new();
    for source in sources {
        let homes = source.paths_used().into_iter().filter_map(|path| all.home_of(&path));
        for home in homes.filter(|home| *home != source.module) {
            let shared = source.module.iter().zip(home).take_while(|(one, other)| one == other).count();
            let member = |module: &[String]| {
                (home[..shared].join("/"), module.get(shared).cloned().unwrap_or_else(|| "mod.rs".to_owned()))
            };
            imports.entry(member(&source.module)).or_default().insert(member(home));
        }
    }
    imports
}

/// Each as "folder: its members".
fn rings(sources: &[Source]) -> BTreeSet<String> {
    let imports = imports(sources);
    let reached_from = |start: &Member| {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![start]);
        while let Some(member) = waiting.pop() {
            waiting.extend(imports.get(member).into_iter().flatten().filter(|next| reached.insert(*next)));
        }
        reached.into_iter().cloned().collect::<BTreeSet<Member>>()
    };
    let ring = |member: &Member| {
        let others = reached_from(member).into_iter().filter(|other| reached_from(other).contains(member));
        let names: Vec<String> = others.map(|(_, name)| name).collect();
        (!names.is_empty()).then(|| format!("{}: {}", member.0, names.join(", ")))
    };
    imports.keys().filter_map(ring).collect()
}

#[test]
fn no_modules_of_the_rules_or_of_the_use_cases_import_one_another() {
    let in_app = rings(&Source::all_under("src")).into_iter().filter(|ring| ring.starts_with("app"));
    let found: Vec<String> = rings(&Source::all_under("rules/src")).into_iter().chain(in_app).collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_ring_is_found_through_a_folder_a_parent_and_a_name_that_is_passed_on() {
    let found = |files: &[(&str, &str)]| {
        Vec::from_iter(rings(&files.iter().map(|(file, code)| Source::new(file, code)).collect::<Vec<_>>()))
    };
    let (one, two) = (("a/one.rs", "use super::two::B; struct A;"), ("a/two.rs", "use super::A; struct B;"));
    assert_eq!(found(&[("a/mod.rs", "mod one; pub use one::A;"), one, two]), ["a: one, two"]);
    assert_eq!(found(&[("a/mod.rs", "mod two; struct A(two::B);"), two]), ["a: mod.rs, two"]);
    assert_eq!(found(&[("a/mod.rs", "mod two; pub use two::B; struct A;"), two]), [""; 0]);
    let apart =
        [("a/x.rs", "use crate::b::y;"), ("b/y.rs", ""), ("b/z.rs", "use crate::a::w;"), ("a/w.rs", "")];
    assert_eq!(found(&apart), [": a, b"]);
}
