//! State that Python threads may share. One waits for another, where a borrow would raise.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use pyo3::prelude::*;
use pyo3::sync::RwLockExt;

/// A thread that has to wait lets go of the interpreter meanwhile, so the holder can go on.
pub struct Shared<T>(RwLock<T>);

impl<T> Shared<T> {
    pub fn new(state: T) -> Self {
        Self(RwLock::new(state))
    }

    #[inline]
    pub fn read(&self) -> RwLockReadGuard<'_, T> {
        let wait = |_| Python::attach(|py| self.0.read_py_attached(py));
        self.0.try_read().or_else(wait).unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn write(&self) -> RwLockWriteGuard<'_, T> {
        let wait = |_| Python::attach(|py| self.0.write_py_attached(py));
        self.0.try_write().or_else(wait).unwrap_or_else(PoisonError::into_inner)
    }

    /// For work that takes long, calls Python code, or needs another lock.
    pub fn copy(&self) -> T
    where
        T: Clone,
    {
        self.read().clone()
    }
}
