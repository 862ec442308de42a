//! Times frames: a warm-up, then a measurement, then one line of JSON.

use std::time::{Duration, Instant};

const WARM_UP: (usize, Duration) = (5, Duration::from_secs(1));
const FEWEST_FRAMES: usize = 10;
const LONGEST: Duration = Duration::from_secs(5);

pub struct Stopwatch {
    label: String,
    most_frames: usize,
    started: Instant,
    /// When each frame ended.
    laps: Vec<Instant>,
    /// The index of the lap that ended the warm-up.
    warm: Option<usize>,
}

impl Stopwatch {
    pub fn start(workload: &str, count: usize, most_frames: usize) -> Self {
        let label = format!(r#""engine":"mm3d","workload":"{workload}","n":{count}"#);
        Self { label, most_frames, started: Instant::now(), laps: Vec::new(), warm: None }
    }

    /// Notes the end of a frame. Once there have been enough, prints the result and returns true.
    pub fn lap(&mut self) -> bool {
        let (now, index) = (Instant::now(), self.laps.len());
        self.laps.push(now);
        let Some(warm) = self.warm else {
            self.warm = (index >= WARM_UP.0 && now - self.laps[0] >= WARM_UP.1).then_some(index);
            return false;
        };
        let frames = index - warm;
        let enough = frames >= FEWEST_FRAMES
            && (frames >= self.most_frames || now - self.laps[warm] >= LONGEST);
        if enough {
            let mut times: Vec<Duration> =
                self.laps[warm..].windows(2).map(|lap| lap[1] - lap[0]).collect();
            times.sort();
            let [median, p99, first] =
                [times[frames / 2], times[frames * 99 / 100], self.laps[0] - self.started]
                    .map(|time| time.as_secs_f64() * 1e3);
            println!(
                r#"{{{},"frames":{frames},"median_ms":{median:.3},"p99_ms":{p99:.3},"first_frame_ms":{first:.1},"peak_rss_mb":{:.1}}}"#,
                self.label,
                peak_memory_mib().unwrap_or(0.0),
            );
        }
        enough
    }
}

fn peak_memory_mib() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let (_, rest) = status.split_once("VmHWM:")?;
    Some(rest.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}
