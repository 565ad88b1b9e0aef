//! A chart as a PNG, since mail programs do not show SVG.

use std::sync::{Arc, LazyLock};

use anyhow::Context;
use askama::Template;
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, FontdbResolver, Resolvers, Tree, fontdb},
};

use super::{Chart, Drawing};
use crate::game::map::Map;

/// The font is compiled in, so that a picture is the same on every machine.
static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_source(fontdb::Source::Binary(Arc::new(dejavu::sans_condensed::regular())));
    let family = fonts.faces().flat_map(|face| &face.families).map(|(name, _)| name.clone()).next();
    fonts.set_serif_family(family.unwrap_or_default());
    Arc::new(fonts)
});

impl Chart {
    pub fn picture(&self, map: &Map) -> anyhow::Result<Vec<u8>> {
        let fonts = FontdbResolver::new(|| FONTS.clone());
        let svg = Drawing::part(map, self).render()?;
        let tree = Tree::from_str(
            &svg,
            &usvg::Options::default(),
            &Resolvers { font: &fonts, ..Resolvers::default() },
        )?;
        let size = tree.size().to_int_size();
        let mut pixels = Pixmap::new(size.width(), size.height()).context("the map is too large to draw")?;
        resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
        Ok(pixels.encode_png()?)
    }
}
