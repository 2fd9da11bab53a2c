//! Games and maps as text and bytes.

mod json;
