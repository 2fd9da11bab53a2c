//! When a search must stop.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// A search stops at whichever comes first. An iteration is one short rollout.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub time: Option<Duration>,
    pub iterations: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct Clock<'a> {
    began: Instant,
    limit: Option<Duration>,
    is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Clock<'a> {
    /// `is_cancelled` is asked often, from any thread, and once it says yes it must go on doing so.
    pub fn start(limit: Option<Duration>, is_cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { began: Instant::now(), limit, is_cancelled }
    }

    /// The same clock with only a part of the time.
    pub fn cut_to(self, part: f64) -> Self {
        Self { limit: self.limit.map(|limit| limit.mul_f64(part)), ..self }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// How much of the time has gone. From 1 on, it is up.
    pub fn spent(&self) -> f64 {
        if (self.is_cancelled)() {
            return 1.0;
        }
        self.limit.map_or(0.0, |limit| {
            self.elapsed().div_duration_f64(limit.max(Duration::from_nanos(1)))
        })
    }

    pub fn is_up(&self) -> bool {
        self.spent() >= 1.0
    }
}

/// How much work the threads of a solver may do between them.
pub struct Allowance<'a> {
    pub clock: Clock<'a>,
    iterations: f64,
    steps: AtomicU64,
}

impl<'a> Allowance<'a> {
    pub fn new(clock: Clock<'a>, iterations: f64) -> Self {
        Self { clock, iterations, steps: AtomicU64::new(0) }
    }

    /// Counts some steps, of which so many make an iteration. `None` once there were too many.
    /// That depends only on their total, and so not on the threads.
    pub fn spend(&self, steps: u64, an_iteration: f64) -> Option<()> {
        let total = self.steps.fetch_add(steps, Ordering::Relaxed) + steps;
        (total as f64 <= self.iterations * an_iteration).then_some(())
    }
}
