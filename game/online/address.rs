//! Addresses as people type them.

use mm3d_engine::prelude::*;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

pub const USUAL_PORT: u16 = 4747;

/// Where a host is: a name or an address, with a port after a colon unless it is the usual one.
pub fn resolve(typed: &str) -> Result<SocketAddr> {
    let text = typed.trim();
    let wrong = || format!("found {text:?}, expected an address such as 192.168.1.20:{USUAL_PORT}");
    let bare = text.trim_start_matches('[').trim_end_matches(']');
    let found = match (bare.parse::<IpAddr>(), text.rsplit_once(':')) {
        _ if text.is_empty() => return Err("first type the host's address".into()),
        (Ok(address), _) => (address, USUAL_PORT).to_socket_addrs().map(Vec::from_iter),
        (_, Some((_, port))) if port.parse::<std::num::NonZeroU16>().is_err() => {
            return Err(wrong().into());
        }
        (_, Some(_)) => text.to_socket_addrs().map(Vec::from_iter),
        (_, None) => (text, USUAL_PORT).to_socket_addrs().map(Vec::from_iter),
    };
    let found = found.map_err(|cause| format!("{text:?} cannot be found: {cause}"))?;
    // A host listens on IPv4 unless it is told otherwise.
    Ok(found.into_iter().min_by_key(SocketAddr::is_ipv6).ok_or_else(wrong)?)
}

/// Where to listen: a port on every IPv4 address of this machine, or one address with its port. Nothing means the usual port.
pub fn listening_address(typed: &str) -> Result<SocketAddr> {
    let text = typed.trim();
    let port = if text.is_empty() { Ok(USUAL_PORT) } else { text.parse() };
    let everywhere = port.map(|port: u16| (Ipv4Addr::UNSPECIFIED, port).into());
    let wrong =
        |_| format!("found {text:?}, expected a port such as {USUAL_PORT}, or ADDRESS:PORT");
    Ok(everywhere.or_else(|_| text.parse()).map_err(wrong)?)
}

/// What friends on the same network can type to reach a socket that is bound there.
pub fn to_give_out(bound: SocketAddr) -> Vec<SocketAddr> {
    let all = bound.ip().is_unspecified().then(if_addrs::get_if_addrs).and_then(Result::ok);
    let usable =
        |it: &if_addrs::Interface| it.ip().is_ipv4() == bound.is_ipv4() && !it.is_link_local();
    let mut own: Vec<IpAddr> = all.into_iter().flatten().filter(usable).map(|it| it.ip()).collect();
    if own.iter().any(|address| !address.is_loopback()) {
        own.retain(|address| !address.is_loopback());
    } else if own.is_empty() {
        own.push(bound.ip());
    }
    own.into_iter().map(|address| (address, bound.port()).into()).collect()
}
