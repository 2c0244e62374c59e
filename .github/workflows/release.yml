# A tag such as v0.2.0 makes a draft release with a program for each system, and publishes the static site.
# This workflow is linted, but has not been run. CREDITS.md has terms to read before publishing either.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      matrix:
        include:
          # An old system, so that the program runs on newer ones too.
          - { name: linux-x86_64, runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { name: macos-arm64, runner: macos-latest, target: aarch64-apple-darwin }
          - { name: macos-x86_64, runner: macos-latest, target: x86_64-apple-darwin }
          - { name: windows-x86_64, runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: cardpress-${{ github.ref_name }}-${{ matrix.name }}
      TARGET: ${{ matrix.target }}
    steps:
      # The games are compiled in, and must have the same bytes on every system.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: cargo +stable build --locked --release --target "$TARGET"
      - name: Build the games with it
        if: matrix.name != 'macos-x86_64'
        run: '"target/$TARGET/release/cardpress" build --strict --out "$RUNNER_TEMP/pdfs"'
      - name: Pack it
        run: |
          mkdir dist "$NAME"
          cp -R README.md LICENSE CREDITS.md docs "$NAME"
          cp -R fonts/licenses "$NAME/font-licenses"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/cardpress.exe" "$NAME"
            7z a "dist/$NAME.zip" "$NAME"
          else
            cp "target/$TARGET/release/cardpress" "$NAME"
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.name }}
          path: dist

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup default stable && rustup update stable
      - run: web/build site
      - run: mkdir dist && zip -qr "dist/cardpress-$GITHUB_REF_NAME-site.zip" site
      - uses: actions/upload-artifact@v4
        with:
          name: dist-site
          path: dist
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  publish:
    needs: [program, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
      - id: pages
        uses: actions/deploy-pages@v4
