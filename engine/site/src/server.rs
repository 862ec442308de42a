//! Serving the site to this machine alone.

use anyhow::{Result, anyhow};
use percent_encoding::percent_decode_str;
use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};
use tiny_http::{Header, Response, Server};

pub fn open(port: u16) -> Result<Server> {
    Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|cause| anyhow!("port {port}: {cause}"))
}

pub fn serve(server: &Server, site: &Path) {
    println!("Serving http://{}/ until Ctrl+C", server.server_addr());
    for request in server.incoming_requests() {
        let found = file_for(request.url()).map(|name| site.join(name)).filter(|it| it.is_file());
        let response = found.and_then(|path| {
            let kind = mime_guess::from_path(&path).first_or_octet_stream();
            let kind = Header::from_bytes("Content-Type", kind.essence_str()).ok()?;
            Some(Response::from_file(File::open(path).ok()?).with_header(kind).boxed())
        });
        let missing = || Response::from_string("Not found").with_status_code(404).boxed();
        // A browser that has gone away wants no answer.
        _ = request.respond(response.unwrap_or_else(missing));
    }
}

/// The file that an address means, unless it leads out of the site.
fn file_for(address: &str) -> Option<PathBuf> {
    let name = percent_decode_str(address.split('?').next()?).decode_utf8().ok()?;
    let name = Some(name.strip_prefix('/')?).filter(|it| !it.is_empty()).unwrap_or("index.html");
    let inside = Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
    inside.then(|| name.into())
}

#[test]
fn no_address_leads_out_of_the_site() {
    assert_eq!(file_for("/?scene=race"), Some("index.html".into()));
    assert_eq!(file_for("/files/a%20b.png?1"), Some("files/a b.png".into()));
    for address in ["/../Cargo.toml", "/files/%2e%2e/%2e%2e/x", "//etc/passwd", "/%2fetc", "x"] {
        assert_eq!(file_for(address), None, "{address}");
    }
}
