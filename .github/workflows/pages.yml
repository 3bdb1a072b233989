name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/campwatch
          key: campwatch-${{ hashFiles('environment.yml', 'emsdk-version.txt') }}-${{ github.sha }}
          restore-keys: campwatch-${{ hashFiles('environment.yml', 'emsdk-version.txt') }}-
      - run: ./run test
      - run: ./run dist
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: build/dist
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
