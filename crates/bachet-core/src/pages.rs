//! Large blocks of bytes on huge pages. Random reads of a big table wait on address translation,
//! and huge pages take most of that wait away.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU64;

use memmap2::MmapMut;

use crate::Stop;

/// Zeroed bytes that the system supplies as they are first touched.
#[derive(Debug)]
pub struct Pages(MmapMut);

impl Pages {
    /// Asks for `length` bytes. A refusal by the system is a memory stop, not an abort.
    pub fn zeroed(length: usize) -> Result<Self, Stop> {
        let map = MmapMut::map_anon(length).map_err(|_| Stop::Memory)?;
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map))
    }

    /// The same as words. The length must be a multiple of eight.
    #[inline]
    pub fn words(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0)
    }

    /// Those words, to be written.
    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }

    /// Those words, to be written by several threads.
    #[allow(unsafe_code)]
    pub fn atomic_words(&mut self) -> &[AtomicU64] {
        let words = self.words_mut();
        // SAFETY: a map is aligned to a page, an atomic word has the layout of a plain one, and the
        // words are borrowed alone for as long as the result lives.
        unsafe { std::slice::from_raw_parts(words.as_mut_ptr().cast(), words.len()) }
    }
}

impl Deref for Pages {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Pages {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
