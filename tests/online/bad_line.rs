//! A poor connection, on loopback.

use mm3d_engine::math::Random;
use mm3d_engine::prelude::*;
use mm3d_engine::rand::SeedableRng;
use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// What IPv6 and UDP add to a datagram.
const HEADERS: usize = 48;

/// Each way.
#[derive(Clone, Copy, Default)]
pub struct Weather {
    pub delay_ms: u64,
    /// Sooner or later.
    pub jitter_ms: u64,
    pub loss: f64,
}

impl Weather {
    pub const FOUL: Self = Self { delay_ms: 75, jitter_ms: 30, loss: 0.05 };
}

/// Stands between one guest and its host, until it is dropped.
pub struct BadLine {
    /// What the guest joins.
    pub address: SocketAddr,
    /// When each datagram came, from either end, and its size.
    log: Arc<Mutex<Vec<(Instant, usize)>>>,
}

impl BadLine {
    pub fn to(host: SocketAddr, Weather { delay_ms, jitter_ms, loss }: Weather, seed: u64) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(1))).unwrap();
        let line = Self { address: socket.local_addr().unwrap(), log: Arc::default() };
        let (log, mut random) = (Arc::downgrade(&line.log), Random::seed_from_u64(seed));
        std::thread::spawn(move || {
            let (mut guest, mut flying, mut buffer) = (host, Vec::new(), [0; 2000]);
            while let Some(log) = log.upgrade() {
                if let Ok((size, from)) = socket.recv_from(&mut buffer) {
                    log.lock().unwrap().push((Instant::now(), size + HEADERS));
                    guest = if from == host { guest } else { from };
                    let delay = random.random_range(delay_ms - jitter_ms..=delay_ms + jitter_ms);
                    let due = Instant::now() + Duration::from_millis(delay);
                    let datagram =
                        (due, if from == host { guest } else { host }, buffer[..size].to_vec());
                    flying.extend((!random.random_bool(loss)).then_some(datagram));
                }
                for (_, to, bytes) in flying.extract_if(.., |it| it.0 <= Instant::now()) {
                    _ = socket.send_to(&bytes, to);
                }
            }
        });
        line
    }

    pub fn datagrams(&self) -> usize {
        self.log.lock().unwrap().len()
    }

    /// The most bytes in any one second, both ways together, with their headers, once the track has come.
    pub fn busiest_second(&self) -> usize {
        let log = self.log.lock().unwrap();
        let log = &log[log.iter().rposition(|it| it.1 > 1100).map_or(0, |piece| piece + 1)..];
        let second = |from: usize| {
            let within = log[from..].iter().take_while(|it| (it.0 - log[from].0).as_secs() < 1);
            within.map(|it| it.1).sum()
        };
        (0..log.len()).map(second).max().unwrap_or(0)
    }
}
