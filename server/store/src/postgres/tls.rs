//! What `sslmode`, `sslrootcert`, `sslcert` and `sslkey` ask of rustls.

use std::fmt::Display;
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme,
};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;
use x509_cert::Certificate;
use x509_cert::der::{Decode, Encode};

use super::error::DatabaseError;
use super::parameters::{Parameters, malformed};

/// How connections are secured.
pub(super) struct Tls {
    /// Whether TLS is tried, or insisted on.
    pub mode: SslMode,
    /// Whether the server's certificate is checked.
    pub is_verified: bool,
    pub connector: MakeRustlsConnect,
}

impl Tls {
    /// Takes its own parameters, and reads the files that they name.
    pub fn take_from(parameters: &mut Parameters) -> Result<Self, DatabaseError> {
        let [mode, roots, cert, key] =
            ["sslmode", "sslrootcert", "sslcert", "sslkey"].map(|name| parameters.take(name));
        // As in libpq, a socket has no TLS, whatever the variables say.
        let hosts = parameters.get("host").unwrap_or_default();
        let is_socket = hosts.split(',').all(|host| host.starts_with('/'))
            && parameters.get("hostaddr").is_none();
        let mode = match is_socket {
            true => "disable",
            false => mode.as_deref().unwrap_or("prefer"),
        };
        let (mode, trust) = policy(mode, roots.as_deref())?;
        let is_verified = trust.is_some();

        #[allow(deprecated, reason = "the server's own TLS uses ring too")]
        let provider = Arc::new(crypto::ring::default_provider());
        let verifier = Verifier {
            trust,
            algorithms: provider.signature_verification_algorithms,
        };
        let builder = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .map_err(|error| DatabaseError::Other(error.to_string()))?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match (cert, key) {
            _ if mode == SslMode::Disable => builder.with_no_client_auth(),
            (None, None) => builder.with_no_client_auth(),
            (Some(cert), Some(key)) => {
                let secret = PrivateKeyDer::from_pem_file(&key).map_err(in_file(&key))?;
                (builder.with_client_auth_cert(certificates(&cert)?, secret))
                    .map_err(in_file(&key))?
            }
            _ => return Err(malformed("sslcert and sslkey go together")),
        };
        // `sslnegotiation=direct` needs it.
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(Self {
            mode,
            is_verified,
            connector: MakeRustlsConnect::new(config),
        })
    }
}

/// libpq's meanings, except that nobody who names a root is ever given a plain connection unasked.
fn policy(mode: &str, roots: Option<&str>) -> Result<(SslMode, Option<Trust>), DatabaseError> {
    let trust = match (mode, roots) {
        ("disable", _) => return Ok((SslMode::Disable, None)),
        ("allow" | "prefer", None) => return Ok((SslMode::Prefer, None)),
        ("require", None) | ("no-verify", _) => None,
        // Anyone can get a public authority to sign some name.
        ("verify-ca", None) => return Err(malformed("sslmode=verify-ca needs sslrootcert")),
        ("verify-full", None)
        | ("allow" | "prefer" | "require" | "verify-ca" | "verify-full", Some("system")) => {
            Some(Trust::of_system())
        }
        ("allow" | "prefer" | "require" | "verify-ca" | "verify-full", Some(file)) => {
            Some(Trust::of_file(file, mode == "verify-full")?)
        }
        _ => {
            return Err(malformed(
                "sslmode must be disable, allow, prefer, require, verify-ca or verify-full",
            ));
        }
    };
    Ok((SslMode::Require, trust))
}

/// Which certificates a server may have.
#[derive(Debug)]
struct Trust {
    roots: RootCertStore,
    /// Trusted as they are. A self-signed one calls itself an authority, which no chain may end in.
    pinned: Vec<CertificateDer<'static>>,
    checks_name: bool,
}

impl Trust {
    fn of_system() -> Self {
        let found = rustls_native_certs::load_native_certs();
        for error in &found.errors {
            tracing::warn!(%error, "cannot read some of the system's root certificates");
        }
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(found.certs);
        Self {
            roots,
            pinned: Vec::new(),
            checks_name: true,
        }
    }

    fn of_file(file: &str, checks_name: bool) -> Result<Self, DatabaseError> {
        let (mut roots, pinned) = (RootCertStore::empty(), certificates(file)?);
        roots.add_parsable_certificates(pinned.iter().cloned());
        Ok(Self {
            roots,
            pinned,
            checks_name,
        })
    }
}

fn certificates(file: &str) -> Result<Vec<CertificateDer<'static>>, DatabaseError> {
    let found: Vec<_> =
        (CertificateDer::pem_file_iter(file).and_then(Iterator::collect)).map_err(in_file(file))?;
    match found.is_empty() {
        true => Err(in_file(file)("it holds no PEM certificate")),
        false => Ok(found),
    }
}

fn in_file<E: Display>(file: &str) -> impl Fn(E) -> DatabaseError {
    move |error| DatabaseError::File {
        path: file.into(),
        cause: error.to_string(),
    }
}

/// rustls's own checks, as many of them as `sslmode` asks for. The server must always hold its
/// certificate's key, or channel binding would prove nothing.
#[derive(Debug)]
struct Verifier {
    trust: Option<Trust>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        cert: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        if let Some(trust) = &self.trust {
            let parsed = ParsedCertificate::try_from(cert)?;
            if trust.pinned.contains(cert) {
                check_dates(cert, now)?;
            } else {
                let (roots, algorithms) = (&trust.roots, self.algorithms.all);
                verify_server_cert_signed_by_trust_anchor(
                    &parsed,
                    roots,
                    intermediates,
                    now,
                    algorithms,
                )?;
            }
            if trust.checks_name {
                verify_server_name(&parsed, name)?;
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        cert: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, cert, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        cert: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        // By its key alone, since rustls reads no X.509 v1 certificate and `openssl x509 -req` makes them.
        let key = decode(cert)?.tbs_certificate.subject_public_key_info;
        let key = key.to_der().map_err(|_| CertificateError::BadEncoding)?;
        crypto::verify_tls13_signature_with_raw_key(
            message,
            &key.into(),
            signature,
            &self.algorithms,
        )
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

fn decode(cert: &CertificateDer<'_>) -> Result<Certificate, CertificateError> {
    Certificate::from_der(cert).map_err(|_| CertificateError::BadEncoding)
}

fn check_dates(cert: &CertificateDer<'_>, now: UnixTime) -> Result<(), CertificateError> {
    let validity = decode(cert)?.tbs_certificate.validity;
    let [start, end] = [validity.not_before, validity.not_after].map(|it| it.to_unix_duration());
    match now.as_secs() {
        now if now < start.as_secs() => Err(CertificateError::NotValidYet),
        now if now > end.as_secs() => Err(CertificateError::Expired),
        _ => Ok(()),
    }
}
