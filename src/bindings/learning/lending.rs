//! Lending a table to numpy, and using its memory again once no array looks at it.
//!
//! Every array, view and borrower keeps the [`Loan`] alive, and the loan owns the table. So the
//! table comes back only when nothing can see it change.

use std::sync::{Arc, Mutex, Weak};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::learning::Table;

/// The table that came back last. One is enough for a loop that holds a step until it has the next.
type Spare = Mutex<Option<Table>>;

pub struct Lender {
    rows: usize,
    width: usize,
    /// As numpy writes it.
    item_type: &'static str,
    is_read_only: bool,
    spare: Arc<Spare>,
}

impl Lender {
    pub fn new(rows: usize, width: usize, item_type: &'static str, is_read_only: bool) -> Self {
        Self { rows, width, item_type, is_read_only, spare: Arc::default() }
    }

    /// `fill` runs without the GIL.
    pub fn lend(&self, py: Python<'_>, fill: impl FnOnce(&mut Table) + Send) -> PyResult<Loan> {
        let spare = self.spare.lock().ok().and_then(|mut spare| spare.take());
        let filled = py.detach(|| {
            let table = spare.map_or_else(|| Table::zeros(self.rows, self.width), Ok);
            table.map(|mut table| {
                fill(&mut table);
                table
            })
        });
        let mut table =
            filled.map_err(|_| PyMemoryError::new_err("no memory for a step's array"))?;
        let address = if self.is_read_only {
            table.bytes().as_ptr().expose_provenance()
        } else {
            table.bytes_mut().as_mut_ptr().expose_provenance()
        };
        Ok(Loan {
            table: Some(table),
            data: (address, self.is_read_only),
            length: self.rows * self.width,
            item_type: self.item_type,
            home: Arc::downgrade(&self.spare),
        })
    }
}

/// The memory under a batch's array.
#[pyclass(module = "tilerules._native", frozen)]
pub struct Loan {
    /// Python has its address, so nothing here may touch it before the drop.
    table: Option<Table>,
    /// The address, and whether it is only for reading.
    data: (usize, bool),
    length: usize,
    item_type: &'static str,
    home: Weak<Spare>,
}

#[pymethods]
impl Loan {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("shape", (self.length,))?;
        interface.set_item("typestr", self.item_type)?;
        interface.set_item("data", self.data)?;
        Ok(interface)
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        if let Some(home) = self.home.upgrade()
            && let Ok(mut spare) = home.lock()
        {
            *spare = self.table.take();
        }
    }
}
