//! A made-up battle in the files of Civil War Battles, as large as a real one: 209 by 101 hexes, and
//! 1,000 entries in its order of battle.

use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

const WIDTH: usize = 209;
const HEIGHT: usize = 101;
const STEMS: [&str; 15] = [
    "Ash", "Black", "Cald", "Dun", "Ell", "Fair", "Gold", "Hart", "Kings", "Lang", "Mar", "North", "Oak",
    "Pem", "Rad",
];
const ENDINGS: [&str; 10] = ["by", "ford", "well", "wood", "ton", "ley", "field", "worth", "more", "land"];

/// A leader or unit, with its path and its hex.
struct Piece {
    path: String,
    strength: usize,
    hex: [usize; 2],
}

#[derive(Default)]
pub struct TillerBattle {
    oob: Vec<String>,
    pieces: Vec<Piece>,
    leaders: usize,
}

impl TillerBattle {
    /// General Ashby leads the Union from the west. The Militia is due at 06:20, to join the Confederates.
    pub fn new() -> Self {
        let mut battle = Self::default();
        battle.army("1", "Union A Army of the Valley", |depth| 96 - depth);
        battle.army("2", "Confederate A Army of the Hills", |depth| 108 + depth);
        battle.begin("3", "Militia D Home Guard", [208, 50]);
        for brigade in 2..12 {
            battle.brigade(&format!("3.{brigade}"), 7, [208, 50]);
        }
        battle.oob.push("End".into());
        assert_eq!(battle.oob.iter().filter(|line| !["Begin", "End"].contains(&line.as_str())).count(), 1000);
        battle
    }

    /// `column` is so many hexes behind the front.
    fn army(&mut self, path: &str, line: &str, column: fn(usize) -> usize) {
        self.begin(path, line, [column(20), 50]);
        for (corps, numeral) in ["I", "II", "III", "IV"].into_iter().enumerate() {
            let (path, top) = (format!("{path}.{}", corps + 2), 2 + corps * 24);
            self.begin(&path, &format!("C {numeral} Corps"), [column(12), top + 12]);
            for (division, ordinal) in ["1st", "2nd", "3rd"].into_iter().enumerate() {
                let (path, top) = (format!("{path}.{}", division + 2), top + division * 8);
                self.begin(&path, &format!("D {ordinal} Division"), [column(7), top + 4]);
                for brigade in 0..4 {
                    self.brigade(
                        &format!("{path}.{}", brigade + 2),
                        6,
                        [column(brigade % 2 * 3), top + brigade / 2 * 4],
                    );
                }
                self.entry(format!("{path}.6"), "U 6 4 A N 3 1 Battery A".into(), 6, [column(5), top + 2]);
                self.entry(format!("{path}.7"), "U 4 4 H T 3 1 Battery B".into(), 4, [column(5), top + 5]);
                self.entry(format!("{path}.8"), "S 300 9 Supply Wagon".into(), 300, [column(9), top + 4]);
                self.oob.push("End".into());
            }
            self.oob.push("End".into());
        }
        self.oob.push("End".into());
    }

    fn brigade(&mut self, path: &str, units: usize, [x, y]: [usize; 2]) {
        self.begin(path, &format!("B Brigade {}", self.leaders), [x, y]);
        for unit in 0..units {
            let line = format!("U 400 4 I R 2 0 Regiment {}", self.pieces.len());
            self.entry(format!("{path}.{}", unit + 2), line, 400, [x, y + unit / 2]);
        }
        self.oob.push("End".into());
    }

    fn begin(&mut self, path: &str, line: &str, hex: [usize; 2]) {
        self.oob.extend([line, "Begin"].map(String::from));
        let name = [STEMS[self.leaders % 15], ENDINGS[self.leaders / 15]].concat();
        self.entry(format!("{path}.1"), format!("L {} 4 1 Gen {name}", 6 - self.leaders % 5), 0, hex);
        self.leaders += 1;
    }

    fn entry(&mut self, path: String, line: String, strength: usize, hex: [usize; 2]) {
        self.oob.push(line);
        self.pieces.push(Piece { path, strength, hex });
    }

    pub fn oob(&self) -> String {
        format!("3\r\n{}\r\n", self.oob.join("\r\n"))
    }

    pub fn scenario(&self) -> String {
        self.game(false)
    }

    /// A turn later: the Union is two hexes on and tired, its regiments 25 men the fewer, and the Militia is in.
    pub fn save(&self) -> String {
        self.game(true)
    }

    fn game(&self, is_later: bool) -> String {
        let clock = if is_later { "6 20 0 0 2" } else { "6 0 0 0 1" };
        let header = format!(
            "9|Cedar Valley|1862 9 17 {clock} 36|0 0|0|0|0 0|0|Cedar Valley.map|Cedar Valley.oob|main.pdt|0|0 0"
        );
        let mut lines: Vec<String> = header.split('|').map(String::from).collect();
        let mut coming = Vec::new();
        for Piece { path, strength, hex: [x, y] } in &self.pieces {
            let (is_union, loss) = (path.starts_with('1'), if *strength == 400 { 25 } else { 0 });
            if is_union && is_later {
                lines.push(format!("1 {path} 2 0 {} 40 8 0 {} {y}", strength - loss, x + 2));
            } else if is_later || !path.starts_with('3') {
                lines.push(format!("1 {path} {} 0 {strength} 0 0 0 {x} {y}", if is_union { 2 } else { 16 }));
            } else {
                coming.push(format!(" {path} 16 0 {strength} 0 0 262144"));
            }
        }
        if !is_later {
            lines.push(format!(
                "2 1862 9 17 6 20 100 0 208 50 {}\r\n{}\r\n 0",
                coming.len(),
                coming.join("\r\n")
            ));
        }
        format!("{}\r\n7 104 50 200 1\r\n7 60 20 100/10 0\r\n0\r\n", lines.join("\r\n"))
    }

    pub fn map(&self) -> String {
        let rows = |cell: &dyn Fn(usize, usize) -> u8| -> String {
            let row = |y| (0..WIDTH).map(|x| char::from(cell(x, y))).collect::<String>() + "\r\n";
            (0..HEIGHT).map(row).collect()
        };
        let wave =
            |x: usize, y: usize| (x as f64 / 9.0 + (y as f64 / 7.0).sin()).sin() + (y as f64 / 6.0).cos();
        let terrain = rows(&|x, y| match wave(x, y) {
            _ if x.abs_diff(104) + y.abs_diff(50) < 3 => b't',
            0.9.. => b'f',
            ..-1.3 => b'd',
            _ => b' ',
        });
        let elevation = rows(&|x, y| b'0' + (wave(x / 2, y / 2) * 2.0 + 4.0) as u8);
        let layer = |mask: fn(usize, usize) -> u8| format!("1\r\n{}", rows(&|x, y| 32 + mask(x, y)));
        let roads = layer(|x, _| if x % 44 == 16 { 1 | 8 } else { 0 });
        let pikes = layer(|x, y| if y % 30 == 20 { [2 | 32, 4 | 16][x % 2] } else { 0 });
        let creek = layer(|x, _| match x {
            101 => 2 | 4,
            102 => 16 | 32,
            _ => 0,
        });
        let fences = layer(|x, y| if x % 20 < 9 { [8, 1, 0, 0, 0, 0, 0][y % 7] } else { 0 });
        let farms: String = (0..60)
            .map(|n| {
                format!(
                    "{}.5 {}.5 1 0 0 {} Farm\r\n",
                    9 + n * 37 % 190,
                    4 + n * 23 % 93,
                    [STEMS[n % 15], ENDINGS[9 - n / 15]].concat()
                )
            })
            .collect();
        let layers = format!("0\r\n{roads}{pikes}0\r\n0\r\n{creek}{fences}{}", "0\r\n".repeat(5));
        format!(
            "1\r\n{WIDTH} {HEIGHT}\r\n0 20 0 0 0\r\n{terrain}{elevation}{layers}104.2 50.4 2 0 0 Cedarville\r\n{farms}"
        )
    }

    /// All three files, in folders and with names in another case than the scenario gives.
    pub fn zip(&self) -> Vec<u8> {
        zipped(&[
            ("Scenarios/Cedar Valley.scn", &self.scenario()),
            ("OOBs/CEDAR VALLEY.OOB", &self.oob()),
            ("Maps/cedar valley.map", &self.map()),
        ])
    }
}

pub fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
