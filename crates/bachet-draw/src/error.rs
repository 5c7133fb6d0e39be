//! Why a picture could not be made.

/// A picture could not be made in the format that was asked for.
#[derive(Debug, thiserror::Error)]
pub enum DrawError {
    /// No font has these letters, which all differ.
    #[error("no font on this machine has {}: install one that does, or draw a .svg", named(.0))]
    Letters(Vec<char>),
    /// One picture, or one row of a sheet, would overflow TeX's memory.
    #[error("the picture is past the limit of TeX's memory: draw a .svg or a .png")]
    TooLargeForTex,
    /// A budget ran out.
    #[error("the picture was stopped: {0}")]
    Stopped(bachet_core::Stop),
    /// The renderer or the encoder failed.
    #[error("the picture could not be drawn: {0}")]
    Failed(String),
}

fn named(letters: &[char]) -> String {
    const MOST_NAMED: usize = 8;
    let name = |&letter: &char| format!("{letter} (U+{:04X})", u32::from(letter));
    let names: Vec<String> = letters.iter().take(MOST_NAMED).map(name).collect();
    match letters.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}
