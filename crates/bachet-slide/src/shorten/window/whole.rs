//! A whole state as the score sees it: for the fit, and as the plain twin of the steps.

use super::{Window, tiles_of};
use crate::shorten::network::{self, Class, REACH};

impl Window<'_> {
    /// The sum of the tiles' distances from home.
    #[cfg(feature = "fit")]
    pub fn distance(&self, state: &[u8]) -> usize {
        let tiles =
            self.spots.iter().zip(tiles_of(state)).filter(|(_, tile)| **tile != self.blank_tile);
        tiles.map(|(spot, &tile)| self.score.distance(spot, &self.homes[usize::from(tile)])).sum()
    }

    /// The classes in each patch that holds a cell of the window.
    pub fn patches(&self, state: &[u8]) -> Vec<[Class; network::PATCH]> {
        let [width, height, _] = self.size.sides();
        let padded = self.padded_width();
        let mut classes: Vec<Class> = self.classes.iter().map(|row| row[0]).collect();
        for (cell, &tile) in self.cells.iter().zip(tiles_of(state)) {
            classes[usize::from(cell.row)] = self.classes[usize::from(cell.row)][usize::from(tile)];
        }
        let mut patches = Vec::with_capacity(classes.len());
        for top in 1..height + REACH {
            let patch = |left: usize| {
                std::array::from_fn(|place| classes[(top + place / 3) * padded + left + place % 3])
            };
            patches.extend((1..width + REACH).map(patch));
        }
        patches
    }

    /// How many pairs of tiles stand reversed in their own line.
    pub fn reversed_pairs(&self, state: &[u8]) -> i32 {
        let tiles = tiles_of(state);
        let both = |(&tile, cell)| {
            let lines = (0..2).filter(|&axis| self.is_in_line(tile, cell, axis));
            lines.map(|axis| self.conflicts(tiles, tile, cell, axis)).sum::<i32>()
        };
        tiles.iter().zip(0..=u8::MAX).map(both).sum::<i32>() / 2
    }
}

#[cfg(test)]
mod tests {
    use bachet_core::{Random, Run};
    use bachet_search::beam::Beam;

    use super::*;
    use crate::board::Board;
    use crate::shorten::network::Network;
    use crate::shorten::region::Region;
    use crate::shorten::score::{Fitted, Score};
    use crate::{Metric, Position, Puzzle, Size};

    fn whole_score(window: &Window<'_>, state: &[u8]) -> i32 {
        let costs: i32 = window
            .costs
            .iter()
            .zip(tiles_of(state))
            .map(|(row, &tile)| row[usize::from(tile)])
            .sum();
        let patches = |network: &Network| {
            window.patches(state).iter().map(|patch| network.score(patch)).sum()
        };
        let conflicts = if window.conflict == 0 { 0 } else { window.reversed_pairs(state) };
        costs + window.conflict * conflicts + window.network.map_or(0, patches)
    }

    #[test]
    fn the_steps_of_a_beam_add_up_to_the_whole_score_on_every_vector_path() {
        let part = Region { least: [1, 2, 0], most: [6, 6, 0] };
        for (size, region) in [("5x4", None), ("2x9", None), ("9x7", Some(part)), ("3x2x3", None)] {
            for (metric, simd) in [Metric::Single, Metric::Multi].into_iter().flat_map(|metric| {
                bachet_core::simd::Simd::available().into_iter().map(move |simd| (metric, simd))
            }) {
                let size: Size = size.parse().unwrap();
                let region = region.unwrap_or(Region::whole(size));
                let puzzle = Puzzle::new(size).with_metric(metric).with_wall(1, 2).unwrap();
                let mut tiles: Vec<u32> = (1..size.cells() as u32).collect();
                Random::new(1, 0).shuffle(&mut tiles);
                tiles.insert(size.cell(region.most), 0);
                let position = Position::new(size, tiles).unwrap();
                let board = Board::new(&puzzle.tray, &position, &puzzle.goal);
                let score = Score::new(&puzzle, Fitted::of(metric));
                let window = Window::new(&board, region, &score, metric, |_| true, |_, _| 0.0);
                let job = bachet_core::Job::start(&Run::new()).with_simd(simd);
                let mut beam = Beam::new(&window, &window.start(), 20);
                for _ in 0..40 {
                    beam.advance(20, 1, &job).unwrap();
                    for (index, node) in beam.nodes().iter().enumerate() {
                        let start = whole_score(&window, &window.start());
                        assert_eq!(node.score, whole_score(&window, &beam.state(index)) - start);
                    }
                }
            }
        }
    }
}
