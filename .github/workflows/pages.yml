name: Test and publish

on:
  push:
    branches: [main, master]
  pull_request:
  workflow_dispatch:

permissions: {}

concurrency:
  group: pages-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      pages: read
    env:
      PUBLISH: ${{ github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - name: Cache the Python runtime
        uses: actions/cache@v4
        with:
          path: |
            ~/.cache/whichclass/wheels
            ~/.cache/whichclass/libraries
          key: runtime-${{ hashFiles('package-lock.json', 'pycode/whichclass_site/runtime/*.py') }}
          restore-keys: runtime-
      - name: Ask Pages for the site's address
        if: env.PUBLISH == 'true'
        id: pages
        uses: actions/configure-pages@v5
      - run: make test
      - run: make build
        if: env.PUBLISH == 'true'
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}/
      - uses: actions/upload-pages-artifact@v4
        if: env.PUBLISH == 'true'
        with:
          path: site

  deploy:
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
