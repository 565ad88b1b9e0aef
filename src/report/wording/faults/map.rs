//! What is wrong with a map, or with an edit of one.

use adjutant_rules::model::{
    map::{
        BadSize, Layer, MOST_HEXES_ACROSS, MOST_ROAD_HEXES, MapFault, OffMap,
        edit::{EditFault, HIGHEST},
        typed::ListFault,
    },
    text::beginning,
};

use crate::report::wording::Worded;

impl Worded for OffMap {
    fn words(&self) -> String {
        let (column, row) = (self.width.saturating_sub(1), self.height.saturating_sub(1));
        format!("hex {} is off the map, which runs from 0,0 to {column},{row}", self.hex)
    }
}

impl Worded for BadSize {
    fn words(&self) -> String {
        let Self { width, height } = self;
        format!("it is {width} by {height} hexes, and each must be from 1 to {MOST_HEXES_ACROSS}")
    }
}

impl Worded for Layer {
    fn words(&self) -> String {
        match self {
            Self::Terrain => "terrain".to_owned(),
            Self::Elevation => "elevation".to_owned(),
        }
    }
}

impl Worded for MapFault {
    fn words(&self) -> String {
        match self {
            Self::Size(size) => format!("map: {}", size.words()),
            Self::RowCount { layer, rows, height } => {
                format!("map: the {} has {rows} rows, but the height is {height}", layer.words())
            }
            Self::UnknownLetter { layer, row, letter } => {
                let letters = match layer {
                    Layer::Terrain => ". d o f t s r w x",
                    Layer::Elevation => "0 to 9 or a to z",
                };
                format!("{} row {row}: \"{letter}\" is not one of {letters}", layer.words())
            }
            Self::RowLength { layer, row, hexes, width } => {
                format!("{} row {row}: it has {hexes} hexes, but the width is {width}", layer.words())
            }
            Self::ObstacleOff { number, off } => format!("obstacle {number}: {}", off.words()),
            Self::NamelessLandmark { number } => format!("landmark {number}: it needs a name"),
            Self::LandmarkOff { name, off } => format!("landmark \"{}\": {}", beginning(name), off.words()),
            Self::RoadOff { number, off } => format!("road {number}: {}", off.words()),
            Self::LongName(name) => {
                format!("map: the name \"{}\" has more than 200 characters", beginning(name))
            }
            Self::LongRoads => format!("map: its roads are more than {MOST_ROAD_HEXES} hexes long"),
        }
    }
}

impl Worded for EditFault {
    fn words(&self) -> String {
        match self {
            Self::Off(off) => off.words(),
            Self::TooHigh(height) => format!("A height is from 0 to {HIGHEST}, and cannot be {height}"),
            Self::TooManyHexes => "That is too many hexes at once. Give fewer ranges".to_owned(),
            Self::ShortRoad => "A road needs at least two hexes".to_owned(),
            Self::NoLandmarkToChange(name) => format!("There is no landmark \"{name}\""),
            Self::NoLandmarkToRemove(name) => format!("There is no landmark \"{name}\" to remove"),
            Self::IncompleteLandmark => "A new landmark needs a name and a hex".to_owned(),
            Self::NameTaken(name) => format!("Another landmark is called {name} already"),
            Self::Size => format!("A map has from 1 to {MOST_HEXES_ACROSS} columns, and as many rows"),
            Self::CutOff(fault) => {
                format!("Something would fall off the map. Move or erase it first: {}", fault.words())
            }
            Self::Unsound(fault) => fault.words(),
        }
    }
}

impl Worded for ListFault {
    fn words(&self) -> String {
        const HEXES: &str = "Write hexes such as 41,44 42,44, or a range such as 10,10-14,12";
        const SIDES: &str = "Write each hex and then its sides (N, NE, SE, S, SW or NW), such as 41,44 NE SE";
        match self {
            Self::NoHex => format!("A hex is missing. {HEXES}"),
            Self::NotAHex(piece) => format!("\"{}\" is not a hex. {HEXES}", beginning(piece)),
            Self::NoHexside => format!("A hexside is missing. {SIDES}"),
            Self::NotAHexOrSide(piece) => format!("\"{}\" is not a hex or a side. {SIDES}", beginning(piece)),
            Self::NoSideAfter(hex) => format!("Hex {hex} has no side after it. {SIDES}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use adjutant_rules::model::map::{
        Hex, Map, Obstacle, ObstacleKind, Road, RoadKind, Terrain,
        edit::{Edit, LandmarkEdit, Stroke},
        typed,
    };

    use super::*;

    #[test]
    fn an_impossible_edit_names_its_cause() {
        let stroke = |hexes| Stroke { blocks: typed::blocks(hexes).unwrap(), is_wide: false };
        let place = |name: &str, hex| {
            Edit::Landmark(LandmarkEdit {
                name: Some(name.to_owned()),
                hex: Some(hex),
                ..LandmarkEdit::default()
            })
        };
        let resize = |width| Edit::Resize { width: Some(width), height: Some(7) };
        let pike = Road { name: None, aliases: vec![], kind: RoadKind::Pike, through: vec![Hex(1, 1); 2] };
        let along = typed::hexsides("9,9 N").unwrap();
        let wall = Obstacle { name: None, aliases: vec![], kind: ObstacleKind::Wall, along };
        let map = Map::blank(4, 7).edited(place("Mill", Hex(3, 3))).unwrap();
        for (edit, cause) in [
            (Edit::Terrain(stroke("0,0-2000000000,1"), Terrain::Town), "is off the map"),
            (Edit::Height(stroke("0,0"), 36), "from 0 to 35"),
            (Edit::Road(pike), "at least two hexes"),
            (Edit::Obstacle(wall), "hex 9,9 is off the map"),
            (place("", Hex(0, 0)), "needs a name"),
            (Edit::RemoveLandmark("Ford".to_owned()), "no landmark \"Ford\""),
            (resize(3), "landmark \"Mill\""),
            (resize(u32::MAX), "from 1 to 1000"),
        ] {
            let why = map.edited(edit).unwrap_err().words();
            assert!(why.contains(cause), "{why}");
        }
    }
}
