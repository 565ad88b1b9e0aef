//! Pairs of random games that differ only in what one player, Palmer, cannot know. Even seeds are
//! played on the built-in battlefield, and odd ones on a moderator's.

mod field;
mod known;
mod luck;
mod play;
mod record;
mod unknown;

use std::thread;

use self::play::{Played, play};

/// The place where two texts part, with a little of what is around it.
fn parting(one: &str, other: &str) -> [String; 2] {
    let alike = one.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
    [one, other].map(|text| text.chars().skip(alike.saturating_sub(150)).take(400).collect())
}

/// Its length differs whenever a body does, and would hide where.
fn body(answer: &str) -> &str {
    answer.split_once("\n\n").map_or(answer, |(_, body)| body)
}

/// Returns the games.
fn assert_twins_look_alike(seed: u32) -> [Played; 2] {
    let [one, other] = thread::scope(|scope| {
        [1, 2].map(|twin| scope.spawn(move || play(seed, twin))).map(|game| game.join().unwrap())
    });
    assert_ne!(one.hidden_words, other.hidden_words);
    for ((what, shown), (also, twins)) in one.shown.iter().zip(&other.shown) {
        assert_eq!(what, also, "seed {seed}");
        assert!(shown == twins, "seed {seed}, {what}: {:#?}", parting(body(shown), body(twins)));
    }
    assert_eq!(one.shown.len(), other.shown.len(), "seed {seed}");
    [one, other]
}

fn assert_no_hidden_word_is_shown(seed: u32, game: &Played) {
    let shown: Vec<String> = game.shown.iter().map(|(_, text)| text.to_lowercase()).collect();
    let place_of = |word: &str| {
        let word = word.to_lowercase();
        shown.iter().position(|text| text.contains(&word)).map(|place| &game.shown[place].0)
    };
    for word in game.hidden_words.iter().map(String::as_str).chain(["Zqfirstdraft"]) {
        assert_eq!(place_of(word), None, "seed {seed}: {word} is shown");
    }
    // The search means something only if the words were planted, and if it finds those that are his.
    let truth = game.truth.to_lowercase();
    let planted = game.hidden_words.iter().filter(|word| truth.contains(&word.to_lowercase())).count();
    let found = game.shared_words.iter().filter(|word| place_of(word).is_some()).count();
    assert!(planted >= 50 && found >= 15, "seed {seed}: {planted} planted, {found} found");
}

#[test]
fn twin_games_look_alike_to_him_on_a_moderators_battlefield() {
    assert_twins_look_alike(1);
}

#[test]
fn twin_games_look_alike_to_him_on_the_built_in_battlefield() {
    assert_twins_look_alike(2);
}

#[test]
fn the_way_that_his_men_give_ground_tells_nothing_of_friends_out_of_sight() {
    assert_twins_look_alike(6);
}

#[test]
fn an_answer_does_not_tell_who_has_taken_over_a_distant_command() {
    assert_twins_look_alike(8);
}

#[test]
fn no_word_planted_in_a_hidden_place_is_shown_to_him() {
    for seed in [3, 4] {
        assert_no_hidden_word_is_shown(seed, &play(seed, 1));
    }
}

mod long {
    use super::*;

    #[test]
    #[ignore = "plays 80 games"]
    fn forty_pairs_of_games_keep_every_secret() {
        let (mut compared, mut planted) = (0, 0);
        for seed in 5..45 {
            let games = assert_twins_look_alike(seed);
            games.iter().for_each(|game| assert_no_hidden_word_is_shown(seed, game));
            compared += games[0].shown.len();
            planted += games.iter().map(|game| game.hidden_words.len()).sum::<usize>();
            println!("to seed {seed}: {compared} answers and mails compared, {planted} words looked for");
        }
    }
}
