fn main() {
    // The migrations are compiled in, and a new file would otherwise go unnoticed.
    println!("cargo:rerun-if-changed=migrations");
}
