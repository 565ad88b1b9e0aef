//! The manual, as the server shows it.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use super::Table;
use crate::harness::*;

#[test]
fn every_page_of_the_manual_can_be_reached_and_each_link_and_picture_in_it_is_there() {
    let server = Server::start();
    let (reader, address) = (server.visitor(), Regex::new(r#"(?:href|src)="([^":]*)""#).unwrap());
    let (mut pages, mut wanted) = (BTreeMap::new(), vec![reader.open("/guide").url]);
    while let Some(link) = wanted.pop() {
        let name = link.path().trim_start_matches("/guide/").to_owned();
        let page: &String = pages.entry(name).or_insert_with(|| {
            let markup = reader.open(link.path()).ok().markup_of("main");
            wanted.extend(address.captures_iter(&markup).map(|found| link.join(&found[1]).unwrap()));
            markup
        });
        assert!(link.fragment().is_none_or(|anchor| page.contains(&format!("id=\"{anchor}\""))), "{link}");
    }
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    let written: BTreeSet<String> =
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    let unreached = written.iter().filter(|name| name.ends_with(".md") && !pages.contains_key(*name));
    assert_eq!(unreached.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn help_leads_from_a_page_to_the_guide_that_explains_it() {
    let table = Table::new();
    assert_eq!(table.desk().follow("Help").url.path(), "/guide/player.md");
    for (page, guide) in [
        ("", "moderator"),
        ("/recruits", "recruiting"),
        ("/files", "files"),
        ("/map/edit", "maps"),
        ("/map", "turn"),
        ("/schedule", "setup"),
        ("/aids", "aids"),
        ("/rules", "rules"),
    ] {
        assert_eq!(table.page(page).follow("Help").url.path(), format!("/guide/{guide}.md"));
    }
}
