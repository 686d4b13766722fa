//! Test cases in CSV and XLSX.

mod cells;
mod columns;
mod export;
mod import;

pub use export::{to_csv, to_xlsx};
pub use import::{columns_of, import};
