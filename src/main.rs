#[tokio::main]
async fn main() -> std::process::ExitCode {
    adjutant::run().await
}
