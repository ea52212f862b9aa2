//! The URLs and variables that providers hand out, against a PostgreSQL that is set up as theirs are.

use std::fs;

use crate::authority::Certificates;
use crate::harness::*;
use crate::postgres::{Postgres, attempt};

const PASSWORD: &str = "p@ss/hush";
const ACCOUNT: &str = "owner.ref:p%40ss%2Fhush";

/// It takes only TLS, with a password or a client's certificate, and gives out no superuser.
struct Hosted {
    postgres: Postgres,
    files: Certificates,
}

impl Hosted {
    fn start() -> Self {
        let (postgres, files) = (Postgres::start_on_a_port(), Certificates::make());
        postgres.sql(&format!(
            "CREATE ROLE \"owner.ref\" LOGIN PASSWORD '{PASSWORD}'; CREATE ROLE client LOGIN IN ROLE \"owner.ref\";
            CREATE DATABASE club OWNER \"owner.ref\";
            ALTER SYSTEM SET ssl = on; ALTER SYSTEM SET ssl_ca_file = 'root.crt'"
        ));
        let rules = "host all longbox 127.0.0.1/32 trust
            hostssl all client 127.0.0.1/32 cert
            hostssl all all 127.0.0.1/32 scram-sha-256";
        postgres.put("pg_hba.conf", rules);
        postgres.put("root.crt", fs::read(files.path("root.crt")).unwrap());
        let hosted = Self { postgres, files };
        hosted.present("server");
        hosted
    }

    fn present(&self, name: &str) {
        for ending in ["crt", "key"] {
            let content = fs::read(self.files.path(&format!("{name}.{ending}"))).unwrap();
            self.postgres.put(&format!("server.{ending}"), content);
        }
        self.postgres.control("stop").ok();
        self.postgres.control("start").ok();
    }

    /// In the query, `@/` stands for the folder of certificates.
    fn url(&self, host: &str, query: &str) -> String {
        let (port, query) = (
            self.postgres.port(),
            query.replace("@/", &self.files.path("")),
        );
        format!("postgresql://{ACCOUNT}@{host}:{port}/club?{query}")
    }
}

#[test]
fn each_providers_form_serves_one_campaign() {
    let hosted = Hosted::start();
    let (port, root) = (hosted.postgres.port(), hosted.files.path("root.crt"));
    let url = |query| hosted.url("localhost", query);
    let public_root = format!("SSL_CERT_FILE={root}");
    let variables = format!(
        "PGHOST=localhost PGPORT={port} PGUSER=owner.ref PGPASSWORD={PASSWORD} PGDATABASE=club \
         PGSSLMODE=verify-full PGSSLROOTCERT={root} PGCHANNELBINDING=require"
    );
    let forms = [
        // Heroku
        ("", format!("postgres://{ACCOUNT}@localhost:{port}/club")),
        // Neon
        ("", url("sslmode=require&channel_binding=require")),
        (&public_root, url("sslmode=verify-full")),
        (&public_root, url("sslrootcert=system")),
        // Supabase
        ("", url("sslmode=require&supa=base-pooler.x")),
        // RDS
        ("", url("sslmode=verify-full&sslrootcert=@/bundle.crt")),
        (
            &format!("PGPASSWORD={PASSWORD}"),
            format!("host=localhost port={port} dbname=club user=owner.ref sslmode=verify-full sslrootcert={root}"),
        ),
        // Cloud SQL
        (
            "",
            hosted.url(
                "127.0.0.1",
                "user=client&sslmode=verify-ca&sslrootcert=@/root.crt&sslcert=@/client.crt&sslkey=@/client.key",
            ),
        ),
        (&variables, "postgres://".to_owned()),
    ];
    for (revision, (variables, url)) in (1..).zip(forms) {
        let wrapper = format!("{variables} exec \"$@\"");
        let server = Server::start_in(&wrapper, &["--database", &url]);
        match revision {
            1 => server.script("campaign new test --game faserip").ok(),
            _ => server.script("roll d6").ok(),
        };
        assert_eq!(server.revision("test"), revision, "{url}");
        assert_lacks(&server.log(), &["hush", "ERROR"]);
    }
}

#[test]
fn each_refusal_names_its_cause_and_not_the_password() {
    let hosted = Hosted::start();
    let distrust = ["certificate is not trusted", "sslrootcert=FILE"];
    for (host, query, wanted) in [
        ("localhost", "sslmode=verify-full", distrust),
        ("localhost", "sslrootcert=@/other-root.crt", distrust),
        (
            "localhost",
            "sslmode=require&sslrootcert=@/other-root.crt",
            distrust,
        ),
        (
            "127.0.0.1",
            "sslmode=verify-full&sslrootcert=@/root.crt",
            ["not valid for name", "host name"],
        ),
        (
            "localhost",
            "sslrootcert=@/absent.crt",
            ["absent.crt is unusable", "PEM"],
        ),
        (
            "localhost",
            "sslrootcert=@/root.key",
            ["no PEM certificate", "root.key"],
        ),
        (
            "localhost",
            "sslmode=verify-ca",
            ["needs sslrootcert", "Hint"],
        ),
        (
            "localhost",
            "sslmode=verify",
            ["sslmode must be", "verify-full"],
        ),
        ("localhost", "sslmode=disable", ["no encryption", "sslmode"]),
        (
            "localhost",
            "password=hush",
            ["password authentication failed", "Check the user"],
        ),
        (
            "localhost",
            "dbname=absent",
            ["\"absent\" does not exist", "database's name"],
        ),
        (
            "localhost",
            "user=longbox&channel_binding=require",
            ["channel binding", "channel_binding"],
        ),
    ] {
        let refusal = attempt(&hosted.url(host, query)).unwrap_err();
        assert_has(&refusal, &wanted);
        assert_lacks(&refusal, &["hush", "make tables"]);
    }
    hosted.postgres.control("stop").ok();
    let refusal = attempt(&hosted.url("127.0.0.1", "")).unwrap_err();
    assert_has(&refusal, &["Connection refused", "is running"]);
}

#[test]
fn a_home_made_certificate_works_as_far_as_it_can_be_checked() {
    let hosted = Hosted::start();
    let url = |query| hosted.url("localhost", query);
    hosted.present("self-signed");
    attempt(&url("sslmode=require")).unwrap();
    attempt(&url("sslmode=verify-full&sslrootcert=@/self-signed.crt")).unwrap();
    let refusal = attempt(&url("sslrootcert=@/root.crt")).unwrap_err();
    assert_has(&refusal, &["certificate is not trusted"]);

    hosted.present("expired");
    let refusal = attempt(&url("sslrootcert=@/expired.crt")).unwrap_err();
    assert_has(&refusal, &["certificate is not trusted: Expired"]);

    hosted.present("version-1");
    attempt(&url("sslmode=require&channel_binding=require")).unwrap();
    // Over TLS 1.2 rustls cannot use it at all, and a URL that never asked for TLS goes on without.
    (hosted.postgres).sql("ALTER SYSTEM SET ssl_max_protocol_version = 'TLSv1.2'");
    hosted.present("version-1");
    attempt(&url("user=longbox")).unwrap();
    let refusal = attempt(&url("user=longbox&sslmode=require")).unwrap_err();
    assert_has(&refusal, &["UnsupportedCertVersion"]);
}

#[test]
fn a_url_that_asks_for_tls_never_goes_without() {
    let (postgres, files) = (Postgres::start_on_a_port(), Certificates::make());
    let root = format!("sslrootcert={}", files.path("root.crt"));
    // With an address, a host that looks like a socket's folder is reached over the network.
    let by_address = "host=/nowhere hostaddr=127.0.0.1 sslmode=require";
    for asking in ["sslmode=require", "sslmode=verify-full", &root, by_address] {
        let refusal = attempt(&format!("{} {asking}", postgres.url)).unwrap_err();
        assert_has(&refusal, &["does not support TLS", "sslmode"]);
    }
}
