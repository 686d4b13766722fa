//! What an environment gives a test, and where it does not go.

use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect};
use axum::routing::get;
use signoff_project::Secret;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio_rustls::rustls;

use crate::site::{site, site_with};

fn secret(name: &str, value: &str) -> [(String, Secret); 1] {
    [(name.into(), Secret { value: value.into(), origins: None })]
}

#[tokio::test]
async fn variables_the_viewport_and_the_mail_domain_apply() {
    let mut site =
        site("<input aria-label=Note oninput='say(this.value)'><script>say(innerWidth + ' wide')</script>").await;
    let environment = &mut site.options.environment;
    environment.variables.extend(
        [("town", "Lund"), ("who", "env"), ("ring", "{{ring}}")].map(|(name, value)| (name.into(), value.into())),
    );
    (environment.viewport, environment.mail_domain) = ("390x844".into(), "qa.test".into());
    site.options.variables = vec![("who".into(), "given".into())];
    site.passes(r#"Expect "390 wide"; Type "{{Town}} {{who}} {{$randomEmail}}" into Note; Expect "Lund given"; Expect "@qa.test""#).await;
    site.fails("Type {{ring}} into Note", "{{ring}} has no value").await;
}

#[tokio::test]
async fn headers_and_the_basic_login_go_to_the_site_alone() {
    let show = async |headers: HeaderMap| {
        let has = |name| if headers.contains_key(name) { "with" } else { "without" };
        Html(format!("{} key, {} login", has("x-key"), has("authorization")))
    };
    let guarded = async |headers: HeaderMap| match headers.get(header::AUTHORIZATION) {
        Some(login) if login == "Basic YWRhOnA6c3Mtd29yZA==" => Html("Inside").into_response(),
        _ => {
            (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Basic realm=qa")], Html("Keep out")).into_response()
        }
    };
    let away = async |headers: HeaderMap| {
        Redirect::to(&format!(
            "http://{}/show",
            headers[header::HOST].to_str().unwrap().replace("127.0.0.1", "localhost")
        ))
    };
    let mut site =
        site_with(Router::new().route("/show", get(show)).route("/guarded", get(guarded)).route("/away", get(away)))
            .await;
    let elsewhere = site.options.base_url.as_ref().unwrap().as_str().replace("127.0.0.1", "localhost");
    site.fails(r#"Open /guarded; Expect "Inside""#, "is not on the page").await;
    site.passes(&format!(
        r#"Open {}guarded; Expect "Inside""#,
        elsewhere.replace("localhost", "ada:p%3Ass-word@127.0.0.1")
    ))
    .await;
    site.passes(r#"Open /guarded; Expect the status to be 401"#).await;

    site.options.environment.headers.insert("X-Key".into(), "{{secret.KEY}}".into());
    site.options.environment.basic_login = "ada:{{secret.BASIC}}".into();
    site.fails("Open /show", "the secrets BASIC, KEY are not set").await;
    site.options.secrets.extend(secret("KEY", "key-12345").into_iter().chain(secret("BASIC", "p:ss-word")));
    site.passes(r#"Open /guarded; Expect "Inside"; Open /show; Expect "with key"; Open /away; Expect "without key, without login""#).await;
    site.passes(&format!(r#"Open {elsewhere}guarded; Expect "Keep out""#)).await;
    site.options.environment.sign_in_origins = vec![elsewhere.trim_end_matches('/').into()];
    site.passes(r#"Open /away; Expect "with key""#).await;
    site.options.secrets.extend(secret("BASIC", "wrong-word"));
    site.passes(r#"Open /guarded; Expect "Keep out""#).await;
}

#[tokio::test]
async fn a_self_signed_certificate_is_refused_unless_the_environment_allows_it() {
    let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    let key = rustls::pki_types::PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    let config = rustls::ServerConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![made.cert.der().clone()], key.into());
    let acceptor = tokio_rustls::TlsAcceptor::from(Arc::new(config.unwrap()));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let steps = format!(r#"Open https://localhost:{}/; Expect "Secure""#, listener.local_addr().unwrap().port());
    tokio::spawn(async move {
        while let Ok((socket, _)) = listener.accept().await {
            let handshake = acceptor.accept(socket);
            tokio::spawn(async move {
                let mut stream = handshake.await?;
                stream.read_buf(&mut Vec::with_capacity(4096)).await?;
                stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 6\r\nConnection: close\r\n\r\nSecure").await?;
                stream.shutdown().await
            });
        }
    });
    let mut site = site("").await;
    site.fails(&steps, "its certificate is not trusted").await;
    site.options.environment.allow_untrusted_certificates = true;
    site.passes(&steps).await;
    site.options.environment.allow_untrusted_certificates = false;
    site.fails(&steps, "its certificate is not trusted").await;
}
