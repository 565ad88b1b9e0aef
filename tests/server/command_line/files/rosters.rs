use super::*;

#[test]
fn a_battery_is_counted_in_guns_and_all_else_in_men() {
    let read = roster(
        "Name,Side,Level,Arm,Men,Guns,Hex\n\
         Cox,Union,battery,artillery,96,6,4 3\n\
         Stokes,Union,unit,,120,4 guns,4 4\n\
         41st Ohio,Union,regiment,,413,0,5 3\n\
         Hampton Legion,Union,regiment,,600,2,6 3\n\
         Parsons,Union,battery,,110,,7 3\n",
    );
    assert_eq!(
        read.table(&["arm", "strength"]),
        json!([["artillery", 6], ["artillery", 4], [null, 413], [null, 600], ["artillery", null]])
    );
    assert_has(&read.warnings, "line 5: Hampton Legion is counted in men, so its guns are left out");
    assert_has(&read.warnings, "line 6: Parsons is counted in guns, so its 110 men are left out");
    assert_eq!(read.warnings.lines().count(), 2);
}

#[test]
fn a_unit_with_no_arm_has_the_one_that_its_level_or_name_shows() {
    let read = roster(
        "Name,Side,Level,Strength,Hex\n\
         Stokes's Battery,Union,battery,6,4 3\n\
         Battery B,Union,unit,96,4 4\n\
         4th U.S. Cavalry,Union,regiment,300,4 5\n\
         1st Maine Heavy Artillery,Union,regiment,900,4 6\n\
         10th Texas Cavalry (dismounted),Union,regiment,350,4 7\n",
    );
    assert_eq!(read.table(&["arm"]), json!([["artillery"], ["artillery"], ["cavalry"], [null], [null]]));
    assert_has(&read.warnings, "the name is taken to show it: Battery B, 4th U.S. Cavalry");
    assert_has(&read.warnings, "Battery B is read as 96 guns");
}

#[test]
fn a_column_that_holds_something_else_than_its_heading_suggests_is_left_out() {
    let read = roster(
        "Name,Side,Level,State,Status,Grade,Formation,Hex\n\
         41st Ohio,Union,regiment,Ohio,routed,Colonel,Hazen's,4 3\n\
         9th Indiana,Union,regiment,Indiana,,Major,Hazen's,5 3\n",
    );
    assert_eq!(read.table(&["routed", "rating"]), json!([[true, "C"], [false, "C"]]));
    for column in ["State", "Grade", "Formation"] {
        assert_has(&read.warnings, &format!("the column \"{column}\" is left out"));
    }
    let slip = "Name,Side,Level,State,Hex\nA,Union,unit,routed,4 3\nB,Union,unit,rooted,5 3\n";
    assert_has(&faults(slip), "line 3: Condition: \"rooted\"");
}

#[test]
fn a_side_that_is_spelt_two_ways_is_one_and_a_doubtful_one_is_asked_about() {
    let sides = |names: &[&str]| {
        let rows: String =
            names.iter().enumerate().map(|(n, side)| format!("G{n},{side},army,{n} 1\n")).collect();
        roster(&format!("Name,Side,Level,Hex\n{rows}"))
    };
    let read = sides(&["Union", "Confederate", "Confederates", "CSA", "C.S.", "U.S.", "Federals", "CSA"]);
    let (union, rebel) = (["union"], ["confederate"]);
    assert_eq!(read.table(&["side"]), json!([union, rebel, rebel, rebel, rebel, union, union, rebel]));
    assert_has(&read.warnings, "line 5: the side \"CSA\" is taken to be \"Confederate\"");
    assert_eq!(read.warnings.lines().count(), 5);

    assert_has(&sides(&["Union", "Unoin"]).warnings, "\"Unoin\" makes another side, beside \"Union\"");
    assert_has(&sides(&["Blue", "Gray", "Butternut"]).warnings, "beside \"Blue\" and \"Gray\"");
    assert_eq!(sides(&["Blue", "Gray"]).warnings, "");
}

#[test]
fn a_commander_is_found_by_his_surname_whatever_follows_it() {
    for (name, written) in [
        ("Col. Ulric Hazen Jr.", "Hazen"),
        ("Col. Ulric Hazen, Sr.", "Col. Hazen"),
        ("Ulric Hazen III", "U. Hazen"),
        ("Col. Hazen (wounded)", "Hazen's Brigade"),
        ("Hazen, Ulric", "Hazen"),
        ("Gen. Horatio Van Cleve Jr", "Van Cleve"),
    ] {
        let rows =
            format!("Name;Side;Level;Commander;Hex\n{name};U;brigade;;4 3\n41st Ohio;U;unit;{written};5 3\n");
        assert_eq!(roster(&rows).chain()[1], format!("unit 41st Ohio < {name}"));
    }
    let two = "Name,Side,Level,Commander,Hex\nAl Hazen Jr.,U,brigade,,4 3\nBen Hazen,U,brigade,,4 4\n";
    assert_has(&faults(&format!("{two}41st Ohio,U,unit,Hazen,5 3")), "fits more than one force");
    assert_has(&faults(&format!("{two}41st Ohio,U,unit,Carl Hazen,5 3")), "is not one of the forces");
}

#[test]
fn forces_with_no_hex_wait_off_the_map() {
    let read =
        roster("Name,Side,Level,Commander,Hex\nLee,CSA,army,,\nHill,CSA,corps,Lee,\nMeade,USA,army,,4 3\n");
    assert_eq!(read.table(&["unplaced", "off_map"]), json!([[true, true], [true, true], [null, false]]));
    assert_has(&read.warnings, "no hex for 2 forces, which you place on the game's map: Lee, Hill");

    let oob = check(&[("a.oob", b"3\nUnion L 4 4 1 Meade\n")]);
    assert_eq!(oob.table(&["name", "unplaced"]), json!([["Meade", true]]));
}

#[test]
fn a_battery_is_known_however_the_word_is_cut_short() {
    for short in ["Btry", "Bty.", "Batt'y", "Batt’y", "Arty"] {
        let read = roster(&format!(
            "Name,Side,Level,Arm,Hex\n\
             Cockerill's Ohio {short},Union,unit,,4 3\n\
             Cox,Union,{short},,4 4\n\
             Stokes,Union,unit,{short},4 5\n\
             Batty's Rifles,Union,unit,,4 6\n"
        ));
        assert_eq!(
            read.table(&["arm"]),
            json!([["artillery"], ["artillery"], ["artillery"], [null]]),
            "{short}"
        );
    }
}
