"""What tests share: the toolchain, a scripted model and the real DSH. See docs/development.md."""
