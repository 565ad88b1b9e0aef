//! Where a step leads, in words.

use adjutant_rules::{
    model::{
        forces::Arm,
        intent::{Aim, Beside, Flank, Front, Goal, Hand, Point, Shape, Verb, Way},
        map::Hex,
    },
    orders::enemy::Pointer,
};

use super::{Terms, Voice};

impl Terms<'_> {
    pub(super) fn aim(&self, aim: &Aim, verb: Verb) -> String {
        let against = match verb {
            Verb::Demonstrate => "against ",
            Verb::Move | Verb::Scout => "round ",
            _ => "",
        };
        let enemy = match &aim.goal {
            Some(Goal::Enemy(hex)) => Some(self.enemy(*hex)),
            goal => part_of_the_enemy(aim)
                .or((goal.is_none() && verb.is_aimed_at_the_enemy()).then(|| "the nearest enemy".to_owned())),
        };
        let to = match (aim.shape, verb) {
            (Some(Shape::Along), _) => "along".to_owned(),
            (Some(Shape::Rest(wing)), _) => format!("with your {wing} on"),
            (Some(Shape::Extend(wing)), _) => format!("your ground, extending your {wing} to"),
            (_, Verb::Join | Verb::Hold | Verb::Screen | Verb::Reserve | Verb::Rally) => "at".to_owned(),
            (_, Verb::Bombard) if enemy.is_none() => "the ground at".to_owned(),
            (_, Verb::Move | Verb::Withdraw | Verb::Delay) => "to".to_owned(),
            _ => "toward".to_owned(),
        };
        let shape = match aim.shape {
            Some(Shape::Pivot(wing)) => Some(format!("pivoting on your {wing}")),
            Some(Shape::Extend(wing)) if aim.goal.is_none() => Some(format!("extending your {wing}")),
            _ => None,
        };
        let parts = [
            enemy.map(|enemy| format!("{against}{enemy}")),
            aim.goal.as_ref().and_then(|goal| self.goal(goal, verb, &to)),
            shape,
            aim.way.as_ref().map(way),
            aim.front.map(front),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn goal(&self, goal: &Goal, verb: Verb, to: &str) -> Option<String> {
        let far = |yards: &Option<u32>| yards.map(|yards| format!("{yards} yards ")).unwrap_or_default();
        Some(match goal {
            Goal::At(at) => format!("{to} {}", point(at)),
            Goal::Off { from: Some(from), direction, yards } => {
                format!("{to} a point {}{direction} of {}", far(yards), point(from))
            }
            Goal::Off { from: None, direction, yards } => format!("{}{direction}", far(yards)),
            Goal::Straight { yards } if verb == Verb::Withdraw => format!("{yards} yards to the rear"),
            Goal::Straight { yards } => format!("{yards} yards ahead"),
            Goal::Own { hand, yards } => format!("{}to your {hand}", far(yards)),
            Goal::Beside(Beside { force, side }) => {
                let side = match side {
                    Hand::Front => "in front of".to_owned(),
                    Hand::Rear => "behind".to_owned(),
                    hand => format!("{} the {hand} of", if to == "to" { to } else { "on" }),
                };
                format!("{side} {}", self.force(force))
            }
            Goal::Between(one, other) => format!("between {one} and {other}"),
            Goal::Crossing(one, other) => format!("{to} the crossing of {one} and {other}"),
            Goal::Across(stream) => format!("across {stream}"),
            Goal::Enemy(_) => return None,
        })
    }

    /// "The enemy 300 yards north of me", or "the enemy's 2nd force 500 yards west of Round Forest".
    fn enemy(&self, hex: Hex) -> String {
        let Voice::Writer(view) = self.voice else {
            return format!(
                "the enemy {}",
                self.map.describe(hex).unwrap_or_else(|| format!("in hex {hex}"))
            );
        };
        let Pointer { landmark, offset, nearer } = Pointer::to(hex, view, self.map);
        let which = match nearer {
            // "The enemy at Round Forest" would be whoever is there when he arrives.
            0 if offset.is_none() && landmark.is_some() => "'s 1st force".to_owned(),
            0 => String::new(),
            1 => "'s 2nd force".to_owned(),
            2 => "'s 3rd force".to_owned(),
            nearer => format!("'s {}th force", nearer + 1),
        };
        let offset =
            offset.map_or("at".to_owned(), |(yards, direction)| format!("{yards} yards {direction} of"));
        format!("the enemy{which} {offset} {}", landmark.unwrap_or("me"))
    }
}

fn part_of_the_enemy(aim: &Aim) -> Option<String> {
    let arm = aim.arm.map(|arm| match arm {
        Arm::Artillery | Arm::HorseArtillery => "guns".to_owned(),
        arm => arm.to_string(),
    });
    let flank = aim.flank.map(|flank| match flank {
        Flank::Left => "left flank",
        Flank::Right => "right flank",
        Flank::Nearer => "flank",
        Flank::Rear => "rear",
    });
    match (flank, arm) {
        (Some(flank), Some(arm)) => Some(format!("the {flank} of the enemy's {arm}")),
        (flank, arm) => Some(format!("the enemy's {}", flank.or(arm.as_deref())?)),
    }
}

fn point(point: &Point) -> String {
    match point {
        Point::Named(name) => name.clone(),
        Point::Hex(hex) => format!("hex {hex}"),
    }
}

fn way(way: &Way) -> String {
    match way {
        Way::By(place) => format!("by way of {place}"),
        Way::Road { from: Some(from), direction } => format!("by the road {direction} from {from}"),
        Way::Road { from: None, direction } => format!("by the road {direction}"),
        Way::From(side) => format!("from the {side}"),
    }
}

fn front(front: Front) -> String {
    match front {
        Front::Facing(facing) => format!("facing {facing}"),
        Front::Line(line) => format!("with your line running {line} to {}", line.opposite()),
    }
}
