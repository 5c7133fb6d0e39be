//! The methods, as answers name them.

bachet_board::methods! {
    /// What answered a question about queens.
    pub enum Method {
        Argument => "a short argument",
        Construction => "a construction",
        Repair => "repairing conflicts",
        Search => "search",
        ExhaustiveSearch => "exhaustive search",
        Weights => "weighing the lines",
        Sat => "the SAT solver CaDiCaL",
        Join => "joining half boards",
    }
}
