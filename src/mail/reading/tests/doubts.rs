//! Lines in or after a dispatch that could be read in two ways.

use super::*;

#[test]
fn a_command_in_a_paragraph_of_a_dispatch_is_queried() {
    for line in ["Withdraw: Rains", "Cc: Rains", "2 couriers", "Attach: Rains\nReceipt"] {
        assert_eq!(reading(&format!("{ORDER}\n\n{line}\n\nDone")).unread, [Unread::InDispatch(line.into())]);
    }
    for prose in ["Withdraw if pressed.", "Steps: Hold.", "Route: by the pike", "Rally your men."] {
        assert_eq!(reading(&format!("{ORDER}\n\n{prose}")).unread, [], "{prose}");
    }
}

#[test]
fn a_paragraph_that_may_be_addressed_gives_its_name() {
    let text = "Hold.\n\nTo Gen. Rains\nGo.\n\nTo Polk: go.\n\nTo Polk's left, dig in.\n\nRide\nto Maney";
    let typed = Typed { text: text.into(), ..Typed::default() };
    assert_eq!(typed.loose_addresses().map(|(_, name)| name).collect::<Vec<_>>(), ["Gen. Rains", "Polk"]);
}

#[test]
fn a_dispatch_after_a_colon_stays_in_the_message() {
    let text = format!("This is what I did not send:\n\n{ORDER}");
    let body = format!("To: Hardee\nMessage\n\n{text}\n\nDone");
    assert_whole(TEXT, &body, &[&format!("|Hardee||{text}"), "Done"]);
}

#[test]
fn a_usual_closing_is_left_out_with_its_name() {
    for closing in [
        "Mit freundlichen Grüßen",
        "Cordiali saluti",
        "Med vänlig hälsning",
        "Take care,",
        "Best wishes from Ohio,",
        "Yours truly,",
        "I remain, sir, your obedient servant,",
        "Very respectfully,\nYour obt. servt.,",
        "I have the honor to be, very respectfully, your obedient servant,",
    ] {
        assert_whole(TEXT, &format!("{ORDER}\n\n{closing}\nJ. P. McCown"), &READ);
        assert_whole(TEXT, &format!("{ORDER}\n\nDone\n\n{closing}\nHans"), &[READ[0], "Done"]);
    }
    assert_whole(TEXT, "Done\n\nUntil we meet next week,\nHans", &["Done"]);
    for text in
        ["Take care of the guns,\nHans", "I remain here,\nHans", "Hold them respectfully", "Fire a saluto"]
    {
        assert_eq!(read(&format!("{ORDER}\n\n{text}")), [format!("{}\n\n{text}", READ[0])]);
    }
}
