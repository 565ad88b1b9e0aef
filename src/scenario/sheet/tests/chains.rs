use adjutant_rules::model::forces::Level;

use super::*;

pub const LAID_OUT: &str = "Side,Division,Brigade,Unit,Commander,Men,Guns,Hex
Confederate,Hood,,,Gen. Hood,,,
,,Texas,,Gen. Robertson,,,
,,,5th Texas,Col. Powell,400,,4 3
Total,,,,,400,,
,,Law,,Gen. Law,,,
,,,Reilly's Battery,,90,6,
";

fn into(game: &Muster, text: &str) -> Muster {
    roster(&file(text), &Known { sides: &game.sides, forces: &game.forces, map: None }).unwrap().value
}

#[test]
fn a_sheet_that_names_each_rows_officer_reads_alike_when_its_game_has_them() {
    let game = read(LAID_OUT).unwrap().value;
    let commanders: Vec<_> =
        game.forces.iter().map(|force| force.chain.commander.clone().unwrap_or_default()).collect();
    assert_eq!(commanders, ["", "gen-hood", "gen-robertson", "gen-hood", "gen-law"].map(Into::into));
    assert_eq!((game.sides.len(), game.forces[2].level), (1, Level::Unit));
    assert_eq!(into(&game, LAID_OUT), game);
}

#[test]
fn a_brigade_that_is_named_for_its_officer_is_his() {
    let rows = "Name,Side,Level,Brigade\nCol. Hazen,Union,brigade,\n41st Ohio,Union,unit,Hazen's Brigade\n";
    let forces = read(rows).unwrap().value.forces;
    assert_eq!((forces.len(), forces[1].chain.commander.as_ref()), (2, Some(&forces[0].id)));
}

#[test]
fn a_new_formation_over_forces_that_the_game_has_is_of_their_side() {
    let forces = into(&clean(), "Name,Corps\nGen. Palmer,Crittenden\nBG Cruft,-\n").forces;
    let levels: Vec<_> = forces.iter().map(|force| (force.level, force.side.as_str())).collect();
    assert_eq!(levels, [(Level::Corps, "union"), (Level::Division, "union"), (Level::Brigade, "union")]);
}
