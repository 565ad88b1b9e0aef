//! A file of the product, and the paths that it names.

use std::{
    fs,
    iter::Peekable,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use regex::Regex;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r##"(?s)//[^\n]*|r#".*?"#|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|::|\w+|\S"##).unwrap()
});
static VISIBILITY: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\bpub\([^)]*\)").unwrap());
static EXPORT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"pub use [^;]*;").unwrap());
static CHILD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\bmod (\w+);").unwrap());

pub struct Source {
    /// Its path under the crate's `src/`.
    pub file: String,
    pub module: Vec<String>,
    pub code: String,
}

impl Source {
    pub fn new(file: &str, code: &str) -> Self {
        let module =
            file.trim_end_matches(".rs").trim_end_matches("/mod").split('/').map(str::to_owned).collect();
        let without_tests = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
        Self {
            file: file.to_owned(),
            module,
            code: VISIBILITY.replace_all(without_tests, "pub").into_owned(),
        }
    }

    pub fn all_under(folder: &str) -> Vec<Self> {
        let src = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        let read = |path: &PathBuf| {
            let file = path.strip_prefix(&src).unwrap().to_string_lossy().replace('\\', "/");
            Self::new(&file, &fs::read_to_string(path).unwrap().replace("\r\n", "\n"))
        };
        let sources: Vec<Self> = product_files(&src).iter().map(read).collect();
        assert!(!sources.is_empty(), "nothing is in {folder}");
        sources
    }

    pub fn layer(&self) -> &str {
        &self.module[0]
    }

    /// Every path in the code, with `use` lists spread out. Those into the crate start with `crate`.
    pub fn paths(&self) -> Vec<String> {
        self.paths_in(&self.code)
    }

    /// The same, less what it only passes on.
    pub fn paths_used(&self) -> Vec<String> {
        self.paths_in(&EXPORT.replace_all(&self.code, ""))
    }

    fn paths_in(&self, code: &str) -> Vec<String> {
        let mut tokens = TOKEN.find_iter(code).map(|found| found.as_str()).peekable();
        let mut paths = Vec::new();
        while tokens.peek().is_some() {
            read_path(&mut tokens, Vec::new(), &mut paths);
        }
        let children: Vec<&str> = CHILD.captures_iter(code).map(|found| found.extract::<1>().1[0]).collect();
        let resolve = |mut path: Vec<&str>| {
            let is_below = path[0] == "self" || children.contains(&path[0]) && self.layer() != "lib";
            path.retain(|part| *part != "self");
            let up = path.iter().take_while(|part| **part == "super").count();
            if up == 0 && !is_below {
                return path.join("::");
            }
            let above = self.module[..self.module.len().saturating_sub(up)].iter().map(String::as_str);
            ["crate"]
                .into_iter()
                .chain(above)
                .chain(path[up..].iter().copied())
                .collect::<Vec<_>>()
                .join("::")
        };
        paths.into_iter().map(resolve).collect()
    }
}

fn read_path<'a>(
    tokens: &mut Peekable<impl Iterator<Item = &'a str>>,
    mut path: Vec<&'a str>,
    all: &mut Vec<Vec<&'a str>>,
) {
    if !path.is_empty() && tokens.next_if_eq(&"{").is_some() {
        while tokens.next_if_eq(&"}").is_none() && tokens.peek().is_some() {
            read_path(tokens, path.clone(), all);
            while tokens.next_if(|token| ![",", "}"].contains(token)).is_some() {}
            tokens.next_if_eq(&",");
        }
        return;
    }
    path.extend(tokens.next());
    if tokens.next_if_eq(&"::").is_some() {
        read_path(tokens, path, all);
    } else if path.len() > 1 {
        all.push(path);
    }
}

/// The product's own code: unit tests may reach across the layers to set a scene.
fn product_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let product =
        entries.filter(|path| !path.file_stem().is_some_and(|stem| stem == "tests" || stem == "testing"));
    let files = product.flat_map(|path| if path.is_dir() { product_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}
