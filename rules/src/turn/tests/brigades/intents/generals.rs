//! An order means to an automatic general what it means to any officer.

use super::*;

#[test]
fn an_automatic_general_ends_where_any_officer_would() {
    for order in [
        "Hold a line from the Mill to the Church facing east.",
        "Send Burke to the Mill. The rest are to move to the Church.",
        "Hold for an hour, then move to the Tavern.",
    ] {
        let officer = dale().order(1, "Dale", order);
        let mut general = officer.clone();
        general.forces.iter_mut().find(|force| force["id"] == "Dale").unwrap()["seat"] = json!(true);
        let [officer, general] = [officer, general].map(|field| field.play(1, 10));
        for name in ["Burke", "Cole", "Eads"] {
            assert!(general[10].is_at(name, officer[10].at(name)), "{order} {general:?}");
        }
        assert!(sets_off(&general, "Burke") >= sets_off(&officer, "Burke").or(Some(usize::MAX)), "{order}");
    }
}
