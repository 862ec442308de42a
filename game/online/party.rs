//! A [`Guest`], and perhaps the [`Host`], on a UDP socket. A thread keeps them going while the game is busy.

use super::messages::{Member, Person};
use super::wire::LARGEST;
use super::{Guest, Host, address, locked};
use mm3d_engine::prelude::*;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// The longest that the thread waits for a datagram.
const NAP: Duration = Duration::from_millis(4);

struct Station {
    /// Until the party is left.
    socket: Option<Arc<UdpSocket>>,
    began: Instant,
    guest: Guest,
    host: Option<Host>,
    host_address: SocketAddr,
}

impl Station {
    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        match (&mut self.host, &self.socket) {
            (Some(host), _) if to == Host::HERE => host.receive(self.began.elapsed(), to, datagram),
            // One that cannot be sent is as good as lost on the way.
            (_, Some(socket)) => _ = socket.send_to(datagram, to),
            _ => {}
        }
    }

    fn receive(&mut self, from: SocketAddr, datagram: &[u8]) {
        let now = self.began.elapsed();
        match &mut self.host {
            Some(host) if from != Host::HERE => host.receive(now, from, datagram),
            // A host with several addresses may answer from any of them. Only the host can make what the guest takes.
            None if from.port() == self.host_address.port() => self.guest.receive(now, datagram),
            _ => {}
        }
    }

    fn flush(&mut self) {
        let now = self.began.elapsed();
        self.guest.poll(now).into_iter().for_each(|word| self.send(self.host_address, &word));
        for (to, datagram) in self.host.as_mut().map_or_default(|host| host.poll(now)) {
            match to {
                Host::HERE => self.guest.receive(now, &datagram),
                _ => self.send(to, &datagram),
            }
        }
    }
}

struct Shared {
    station: Arc<Mutex<Station>>,
    thread: Mutex<Option<JoinHandle<()>>>,
    bound: SocketAddr,
}

impl Shared {
    fn leave(&self) {
        let mut station = locked(&self.station);
        let to = station.host_address;
        station.guest.leave().iter().for_each(|word| station.send(to, word));
        station.host.iter_mut().for_each(|host| host.dismiss(None));
        station.flush();
        station.socket = None;
        drop(station);
        // Then the port is free again.
        locked(&self.thread).take().into_iter().for_each(|thread| _ = thread.join());
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        self.leave();
    }
}

/// Clones are the same party. It is left when the last is dropped.
#[derive(Clone)]
pub struct Party(Arc<Shared>);

impl Party {
    pub fn host(address: SocketAddr, password: &str, people: Vec<Person>) -> Result<Self> {
        let socket = UdpSocket::bind(address)
            .map_err(|cause| format!("cannot listen on {address}: {cause}"))?;
        let (mut host, now) = (Host::new(password, [random()?, random()?]), Duration::ZERO);
        let mut guest = Guest::new(password, random()?, people, true);
        while guest.roster().is_none() {
            let word = guest.poll(now).ok_or("there are too many people at this machine")?;
            host.receive(now, Host::HERE, &word);
            host.poll(now).iter().for_each(|(_, answer)| guest.receive(now, answer));
        }
        Self::open(socket, guest, Some(host), Host::HERE)
    }

    pub fn join(host: SocketAddr, password: &str, people: Vec<Person>) -> Result<Self> {
        let own: IpAddr = match host.ip() {
            own if own.is_loopback() => own,
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let socket =
            UdpSocket::bind((own, 0)).map_err(|cause| format!("cannot reach {host}: {cause}"))?;
        Self::open(socket, Guest::new(password, random()?, people, false), None, host)
    }

    fn open(
        socket: UdpSocket,
        guest: Guest,
        host: Option<Host>,
        host_address: SocketAddr,
    ) -> Result<Self> {
        socket.set_read_timeout(Some(NAP))?;
        let (bound, socket, began) = (socket.local_addr()?, Arc::new(socket), Instant::now());
        let station = Station { socket: Some(socket.clone()), began, guest, host, host_address };
        let station = Arc::new(Mutex::new(station));
        let shared = station.clone();
        let attend = move || loop {
            // One that is too large is cut to this, and refused for its size.
            let mut buffer = [0; LARGEST + 1];
            let received = socket.recv_from(&mut buffer);
            let mut station = locked(&shared);
            if station.socket.is_none() {
                break;
            }
            received.into_iter().for_each(|(size, from)| station.receive(from, &buffer[..size]));
            station.flush();
        };
        let thread = std::thread::Builder::new().name("network".into()).spawn(attend)?;
        Ok(Self(Arc::new(Shared { station, thread: Some(thread).into(), bound })))
    }

    pub fn guest<T>(&self, work: impl FnOnce(&mut Guest) -> T) -> T {
        work(&mut locked(&self.0.station).guest)
    }

    /// Does nothing unless this machine is the host.
    pub fn as_host<T>(&self, work: impl FnOnce(&mut Host) -> T) -> Option<T> {
        locked(&self.0.station).host.as_mut().map(work)
    }

    pub fn is_host(&self) -> bool {
        self.as_host(|_| ()).is_some()
    }

    /// See [`Host::start`].
    pub fn start(&self, programme: Vec<u8>, members: &[Member]) {
        let now = locked(&self.0.station).began.elapsed();
        self.as_host(|host| host.start(now, programme, members));
    }

    /// Where the host is: for a guest the address that it joined, and for the host those that it can give out.
    pub fn addresses(&self) -> Vec<SocketAddr> {
        match locked(&self.0.station).host_address {
            Host::HERE => address::to_give_out(self.0.bound),
            joined => vec![joined],
        }
    }

    /// Sends what is due now, without waiting for the thread.
    pub fn flush(&self) {
        locked(&self.0.station).flush();
    }

    /// Says goodbye, and closes the socket.
    pub fn leave(&self) {
        self.0.leave();
    }
}

fn random() -> Result<u64> {
    Ok(getrandom::u64().map_err(|cause| format!("the system gives no random numbers: {cause}"))?)
}
