//! One person's requests, made up by hand and with no redirect followed, so that each answer is seen whole.

use std::{
    collections::BTreeSet,
    sync::atomic::{AtomicU32, Ordering},
};

use regex::Regex;
use reqwest::{
    blocking::{Client, RequestBuilder, multipart},
    header::{COOKIE, HeaderMap, SET_COOKIE},
    redirect::Policy,
};
use sha2::{Digest, Sha256};

use crate::harness::*;

const GUARD: &str = "guard";

#[derive(Clone)]
pub struct Agent {
    client: Client,
    site: String,
    pub session: Option<String>,
    pub token: Option<String>,
    /// The address that a proxy would say he comes from.
    pub forwarded_for: Option<&'static str>,
}

pub struct Heard {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Heard {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// The whole `Set-Cookie` line.
    pub fn cookie(&self, name: &str) -> Option<&str> {
        let mut lines = self.headers.get_all(SET_COOKIE).iter().map(|line| line.to_str().unwrap());
        lines.find(|line| line.starts_with(name))
    }

    #[track_caller]
    pub fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }
}

/// The token at the end of a sign-in link.
pub fn token_of(link: &str) -> &str {
    link.trim().rsplit('/').next().unwrap()
}

impl Agent {
    pub fn nobody(server: &Server) -> Self {
        let client = Client::builder().no_proxy().redirect(Policy::none()).build().unwrap();
        Self { client, site: server.url.clone(), session: None, token: None, forwarded_for: None }
    }

    /// `name@example.test`, signed in to the pages and with a token for the API.
    pub fn of(server: &Server, name: &str) -> Self {
        let mut agent = Self::nobody(server);
        agent.sign_in(&server.run(&["login", &address(name)]).ok());
        Self { token: Some(server.run(&["token", &address(name)]).ok().trim().to_owned()), ..agent }
    }

    #[track_caller]
    pub fn sign_in(&mut self, link: &str) -> Heard {
        let heard = self.post(&format!("/link/{}", token_of(link)), &[]).is(303);
        self.session = heard.cookie("adjutant_session").unwrap().split(['=', ';']).nth(1).map(str::to_owned);
        heard
    }

    pub fn request(&self, method: &str, path: &str) -> RequestBuilder {
        let session = self.session.as_deref().unwrap_or_default();
        let mut request = self
            .client
            .request(method.parse().unwrap(), format!("{}{path}", self.site))
            .header(COOKIE, format!("adjutant_csrf={GUARD}; adjutant_session={session}"));
        if let Some(address) = self.forwarded_for {
            request = request.header("x-forwarded-for", address);
        }
        self.token.iter().fold(request, RequestBuilder::bearer_auth)
    }

    pub fn get(&self, path: &str) -> Heard {
        hear(self.request("GET", path))
    }

    /// `path` starts below `/api/v1`.
    pub fn call(&self, method: &str, path: &str, body: &Value) -> Heard {
        let request = self.request(method, &format!("/api/v1{path}"));
        hear(if body.is_null() { request } else { request.json(body) })
    }

    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Heard {
        self.upload(path, fields, None)
    }

    /// Posts a form as from a page that was just opened, with a file's name and bytes if there is one.
    pub fn upload(&self, path: &str, fields: &[(&str, &str)], file: Option<(&str, &[u8])>) -> Heard {
        static SHOWN: AtomicU32 = AtomicU32::new(0);
        let (csrf, nonce) =
            (hex::encode(Sha256::digest(GUARD)), SHOWN.fetch_add(1, Ordering::Relaxed).to_string());
        let (fields, request) =
            ([fields, &[("csrf", &csrf), ("nonce", &nonce)]].concat(), self.request("POST", path));
        let Some((name, bytes)) = file else { return hear(request.form(&fields)) };
        let form = multipart::Form::new()
            .part("file", multipart::Part::bytes(bytes.to_vec()).file_name(name.to_owned()));
        let add = |form: multipart::Form, (name, value): &(&str, &str)| {
            form.text(name.to_string(), value.to_string())
        };
        hear(request.multipart(fields.iter().fold(form, add)))
    }

    /// Every page and picture that links and redirects lead to from his first page, but for the public aids.
    pub fn crawl(&self) -> Vec<(String, Heard)> {
        let link = Regex::new(r#"(?:href|src)="([/?][^"\#]*)"#).unwrap();
        let (mut pages, mut waiting, mut met) = (Vec::new(), vec!["/".to_owned()], BTreeSet::new());
        while let Some(path) = waiting.pop() {
            if path.starts_with("/aids") || path.starts_with("/static") || !met.insert(path.clone()) {
                continue;
            }
            let (heard, page) = (self.get(&path), path.split('?').next().unwrap());
            waiting.extend(heard.status.eq(&303).then(|| heard.header("location").to_owned()));
            for found in link.captures_iter(&heard.text()) {
                let to = found[1].replace("&#38;", "&").replace("&amp;", "&");
                waiting.push(if to.starts_with('?') { format!("{page}{to}") } else { to });
            }
            pages.push((path, heard));
        }
        pages
    }
}

pub fn hear(request: RequestBuilder) -> Heard {
    let response = request.send().unwrap();
    let (status, headers) = (response.status().as_u16(), response.headers().clone());
    Heard { status, headers, bytes: response.bytes().unwrap().into() }
}
