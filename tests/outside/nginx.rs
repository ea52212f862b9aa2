//! nginx with TLS in front of a test's server, set up as the manual says.

use std::net::TcpListener;
use std::process::{Child, Command};

use crate::harness::{Ran, Server, wait_until};

const MANUAL: &str = include_str!("../../docs/operating.md");

/// All that nginx writes goes into the test's folder, from one process.
const PREAMBLE: &str = "daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;";

/// It is killed when dropped.
pub struct Nginx {
    pub url: String,
    process: Child,
}

impl Nginx {
    pub fn before(server: &Server) -> Self {
        let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out fullchain.pem -subj /CN=test";
        let mut openssl = Command::new("openssl");
        openssl.args(request.split(' ')).current_dir(&server.home);
        Ran::from(&mut openssl, b"").ok();
        // Another test may be given the free port before nginx takes it.
        let started = (0..5).find_map(|_| Self::start(server));
        started.expect("nginx starts")
    }

    fn start(server: &Server) -> Option<Self> {
        let free = TcpListener::bind("127.0.0.1:0").and_then(|port| port.local_addr());
        let (address, home) = (free.unwrap(), server.home.path());
        let (_, from_block) = MANUAL.split_once("```nginx").unwrap();
        let site = (from_block.split_once("```").unwrap().0)
            .replace("listen 443", &format!("listen {address}"))
            .replace("http://127.0.0.1:7420", &server.url);
        server.save("nginx.conf", format!("{PREAMBLE}{site}}}"));
        let process = Command::new("/usr/sbin/nginx")
            .args(["-e", "stderr", "-c", "nginx.conf", "-p"])
            .arg(home)
            .spawn();
        let mut nginx = Self {
            url: format!("https://{address}"),
            process: process.expect("nginx is installed"),
        };
        // It writes this once it is listening.
        let is_up = || home.join("nginx.pid").exists();
        wait_until("nginx is up or has failed", || {
            is_up() || nginx.process.try_wait().unwrap().is_some()
        });
        is_up().then_some(nginx)
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
