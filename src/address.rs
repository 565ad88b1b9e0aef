//! Email addresses, in the one spelling under which they are stored.

/// Takes an address as people paste it: in any case, and with or without a name before it.
pub fn parse(typed: &str) -> Result<String, String> {
    let typed = typed.trim();
    let bare = typed
        .strip_suffix('>')
        .and_then(|named| named.rsplit_once('<'))
        .map_or(typed, |(_, address)| address);
    let address = bare.trim().trim_start_matches("mailto:").to_lowercase();
    let is_plain =
        address.len() <= 254 && address.chars().all(|c| c.is_ascii_graphic() && !"\"<>,;".contains(c));
    let is_one = typed.matches('@').count() == 1 || bare != typed && typed.matches('<').count() == 1;
    if is_plain && is_one && address.parse::<lettre::Address>().is_ok() {
        return Ok(address);
    }
    let shown: String = typed.chars().take(80).collect();
    Err(format!("\"{shown}\" is not one email address, such as name@example.org"))
}

/// Whether two addresses in lower case reach one person. A mail program often replies from the plainer of them.
pub fn is_same_mailbox(one: &str, other: &str) -> bool {
    mailbox(one).is_some_and(|one| Some(one) == mailbox(other))
}

fn mailbox(address: &str) -> Option<(String, &str)> {
    let (user, domain) = address.rsplit_once('@')?;
    let user = user.split_once('+').map(|(user, _tag)| user).filter(|user| !user.is_empty()).unwrap_or(user);
    Some(match domain {
        "gmail.com" | "googlemail.com" => (user.replace('.', ""), "gmail.com"),
        "me.com" | "mac.com" => (user.to_owned(), "icloud.com"),
        "protonmail.com" | "protonmail.ch" | "pm.me" => (user.to_owned(), "proton.me"),
        _ => (user.to_owned(), domain),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pasted_address_is_read_like_a_typed_one() {
        for typed in ["palmer@example.test", " Palmer@Example.Test ", "J. Palmer <palmer@example.test>"] {
            assert_eq!(parse(typed).unwrap(), "palmer@example.test");
        }
    }

    #[test]
    fn two_addresses_or_a_header_are_refused() {
        for typed in
            ["", "palmer", "a@b.test, c@d.test", "A <a@b.test>, C <c@d.test>", "a@b.test\r\nBcc: c@d.test"]
        {
            assert!(parse(typed).is_err(), "{typed}");
        }
    }
}
