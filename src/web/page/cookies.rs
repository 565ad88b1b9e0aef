//! The three cookies: the session, the guard against forged posts, and a notice for the next page.

use axum::http::HeaderMap;
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use time::Duration;

use super::Done;
use crate::{secret, settings::Settings};

const SESSION: &str = "adjutant_session";
/// Apart from the session, so that signing in to a second seat spoils no form in another tab.
const GUARD: &str = "adjutant_csrf";
const NOTICE: &str = "adjutant_notice";
/// Keeps a cookie under 4 KB once it is percent-encoded.
const MOST_NOTICE_BYTES: usize = 1200;

pub struct Cookies {
    pub jar: CookieJar,
    /// As the browser sent it, before any that this request sets.
    guard_sent: Option<String>,
    secure: bool,
}

impl Cookies {
    pub fn read(headers: &HeaderMap, settings: &Settings) -> Self {
        let jar = CookieJar::from_headers(headers);
        let guard_sent =
            jar.get(GUARD).map(|cookie| cookie.value().to_owned()).filter(|guard| !guard.is_empty());
        Self { jar, guard_sent, secure: settings.base_url.starts_with("https:") }
    }

    fn get(&self, name: &str) -> Option<String> {
        self.jar.get(name).map(|cookie| cookie.value().to_owned()).filter(|value| !value.is_empty())
    }

    fn set(&mut self, name: &'static str, value: &str, life: Duration) {
        let life = if value.is_empty() { Duration::ZERO } else { life };
        let cookie = Cookie::build((name, value.to_owned()))
            .path("/")
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(self.secure);
        self.jar = std::mem::take(&mut self.jar).add(cookie.max_age(life));
    }

    pub fn session(&self) -> Option<String> {
        self.get(SESSION)
    }

    /// The token that this browser's forms must carry.
    pub fn form_token(&mut self) -> String {
        let guard = self.get(GUARD).unwrap_or_else(|| {
            let guard = secret::token();
            self.set(GUARD, &guard, Duration::days(365));
            guard
        });
        secret::hash(guard)
    }

    pub fn vouches_for(&self, token: &str) -> bool {
        // Hashes are compared, so that the time taken tells nothing of the token.
        self.guard_sent.as_ref().is_some_and(|guard| secret::hash(secret::hash(guard)) == secret::hash(token))
    }

    pub fn take_notice(&mut self) -> Option<String> {
        self.get(NOTICE).inspect(|_| self.set(NOTICE, "", Duration::ZERO))
    }

    pub fn keep(&mut self, done: &Done) {
        self.set(
            NOTICE,
            &done.notice[..done.notice.floor_char_boundary(MOST_NOTICE_BYTES)],
            Duration::minutes(1),
        );
        if let Some(session) = &done.session {
            self.set(SESSION, session, Duration::days(365));
        }
    }
}
