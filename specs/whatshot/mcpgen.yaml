version: 1
name: whatshot
title: WhatsHot
output: ../../generated/whatshot

sources:
  - path: contracts/openapi/whatshot-backend-v1.json
    server: http://127.0.0.1:6690/api/v1
    auth: {type: bearer}

contracts:
  path: contracts/jsonschema/v1
  manifest: contracts/manifest-v1.json
  envelope: data
  complete: true

server:
  version: 0.4.2
  transport: http
  port: 6691
  timeout_seconds: 15
  no_retries: true
  whole_results: true
  public_list: true
  passthrough_pattern: wh_live_[A-Za-z0-9_-]{43}

call_headers:
  X-Whatshot-Tool-Name: "{tool}"

# In a board's parameters or an item's extra fields, a token is public data.
redact:
  keep: [token]

policy:
  - effect: read
    reason: It only reads, though it is not a GET.
    operations:
      - whatshot_get_current
      - whatshot_get_current_batch
      - whatshot_fetch_category_hotlists
      - whatshot_analyze_hot_event
      - whatshot_analyze_newsflash_coverage

tools:
  - name: whatshot_get_capabilities
    title: Backend capabilities
    group: sources
    description: Says what the backend can do, and its limits, as they were when this server started.
    http: GET /capabilities
    output: capabilities-response.schema.json
  - name: whatshot_list_sources
    title: List sources
    group: sources
    description: Pages through the sites that the backend follows. Start here to find a site.
    http: GET /sources
    input: source-list-query.schema.json
    output: source-list-response.schema.json
  - name: whatshot_get_source_schema
    title: Describe a source
    group: sources
    description: Lists one site's boards, with the boardKey of each, and the dimensions that they vary by.
    http: GET /sources/{site}
    output: source-detail-response.schema.json
  - name: whatshot_get_current
    title: Current board
    group: current
    description: Returns what is on one board now. Without a boardKey, it is the site's default board.
    http: POST /current
    input: current-request.schema.json
    output: current-response.schema.json
  - name: whatshot_get_current_batch
    title: Several current boards
    group: current
    description: Returns several boards at once. A board that fails is listed in errors, and the rest still come.
    http: POST /current/batch
    input: batch-current-request.schema.json
    output: batch-current-response.schema.json
  - name: whatshot_query_history
    title: Query history
    group: history
    description: Pages through past sightings of items, newest first. Times need a zone.
    http: GET /history
    input: history-query.schema.json
    output: history-response.schema.json
  - name: whatshot_search_history
    title: Search history
    group: history
    description: >-
      Pages through past sightings that have a keyword in their title or description. Chinese is found inside any text;
      in other scripts, give entire words. One result can stand for an item's whole day, from firstSeenAt to lastSeenAt,
      so ask whatshot_get_trend_series for finer detail. coverage.limitations says if only part of the past was searched.
      Times need a zone.
    http: GET /history/search
    input: history-search-query.schema.json
    output: history-response.schema.json
  - name: whatshot_get_trend_series
    title: Trend of an item
    group: history
    description: Returns one hotlist item's rank and heat over time, in buckets.
    http: GET /history/trends
    input: trend-query.schema.json
    output: trend-response.schema.json
  - name: whatshot_get_data_coverage
    title: Data coverage
    group: history
    description: >-
      Says which period and sites the stored history covers. Check it before concluding that something never appeared.
    http: GET /coverage
    input: coverage-query.schema.json
    output: coverage-response.schema.json
  - name: whatshot_analyze_hot_event
    title: Analyse a hot event
    group: analysis
    description: >-
      Summarises a keyword's life on hotlists: when, where, how high and how hot.
      sampleCount is not a count of captures, since one sighting can stand for an item's whole day.
      It reads at most scanBudget sightings and returns evidenceLimit of them; if analysisComplete is false, its times are approximate.
    function: true
    input: analysis-hot-event-query.schema.json
    output: analysis-hot-event-result.schema.json
  - name: whatshot_analyze_newsflash_coverage
    title: Analyse newsflash coverage
    group: analysis
    description: >-
      Groups a keyword's newsflashes into events, and says which site had each first.
      It reads at most scanBudget sightings and returns evidenceLimit of them; if analysisComplete is false, its times are approximate.
    function: true
    input: analysis-newsflash-coverage-query.schema.json
    output: analysis-newsflash-coverage-result.schema.json
  - name: whatshot_list_navigation
    title: List categories
    group: sources
    description: Pages through the categories and the sites in each.
    http: GET /navigation
    input: navigation-query.schema.json
    output: navigation-response.schema.json
  - name: whatshot_fetch_category_hotlists
    title: Current boards of a category
    group: current
    description: Returns the current boards of a category's sites.
    http: POST /category/current
    input: category-current-request.schema.json
    output: category-current-response.schema.json
