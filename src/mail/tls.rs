//! TLS for the mailbox and the webhook, trusting what lettre trusts: the system's certificates, or `SSL_CERT_FILE`.

use std::sync::{Arc, LazyLock};

use tokio::net::TcpStream;
use tokio_rustls::{
    TlsConnector,
    client::TlsStream,
    rustls::{
        ClientConfig, RootCertStore,
        crypto::{CryptoProvider, ring},
        pki_types::CertificateDer,
    },
};

pub static ROOTS: LazyLock<Vec<CertificateDer<'static>>> =
    LazyLock::new(|| rustls_native_certs::load_native_certs().certs);

#[allow(deprecated, reason = "lettre uses ring too, and the other provider is slow to build")]
pub fn provider() -> Arc<CryptoProvider> {
    Arc::new(ring::default_provider())
}

pub async fn secure(host: &str, stream: TcpStream) -> anyhow::Result<TlsStream<TcpStream>> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(ROOTS.iter().cloned());
    let config = ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots);
    Ok(TlsConnector::from(Arc::new(config.with_no_client_auth()))
        .connect(host.to_owned().try_into()?, stream)
        .await?)
}
