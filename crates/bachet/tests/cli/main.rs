//! The `bachet` command, run as users run it.
#![cfg(unix)]

mod bfiles;
mod cache;
mod cards;
mod cases;
mod catalogue;
mod claims;
mod examples;
mod files;
mod forms;
mod games;
mod gifts;
mod inputs;
mod library;
mod limits;
mod long_counts;
mod mechanics;
mod mutation;
mod own_puzzles;
mod pieces;
mod robustness;
mod routes;
mod second_methods;
mod seeds;
mod serve;
mod shell;
mod signals;
mod solitaire;
mod stops;
mod stored;
mod study;
mod tours;
mod transfer;
mod verify;
