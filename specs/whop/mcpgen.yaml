# One policy for Whop's whole API. generated/whop is built from the core contract beside this file, and
# "make whop-full" from Whop's own document. Entries are optional because each document lacks some operations.
version: 1
name: whop
title: Whop
output: ../../generated/whop

sources:
  - path: openapi.yaml
    auth: {type: bearer}
    query_arrays: brackets
    headers_from: {Api-Version-Date: /info/x-api-version-date}
    # The original version, for a document that names none. Unpinned, a new key would get newer shapes.
    headers: {Api-Version-Date: "2025-01-01"}

server:
  version: 0.0.1
  profile: standard
  api_key_env: WHOP_API_KEY
  oauth:
    authorize_url: https://api.whop.com/oauth/authorize
    token_url: https://api.whop.com/oauth/token
    userinfo_url: https://api.whop.com/oauth/userinfo
    scopes: [openid, profile]
    tool_scopes: true
    principal: user
    profile: admin
    ungrantable: &not_for_users
      - ad_campaign:read
      - ad_campaign:stats:read
      - airdrop_link:manage
      - authorized_user:create
      - authorized_user:delete
      - authorized_user:update
      - child_company:basic:export
      - company:create_child
      - company:transfer_ownership
      - company:update_child_fees
      - content_rewards:basic:export
      - crypto_wallet:manage
      - crypto_wallet:swap
      - developer:manage_api_key
      - developer:manage_webhook
      - developer:update_app_authorization
      - invoice:basic:export
      - lead:basic:export
      - member:basic:export
      - membership:create
      - payment:basic:export
      - payment:resolution_center_case:export

principals:
  - name: business
    lacks: [
      ai_chat:create, ai_chat:delete, ai_chat:update, authorized_user:update, bounty:create, bounty:submission:create,
      bounty:submission:delete, company:create, crypto_wallet:manage, developer:manage_api_key,
      developer:update_app_authorization, user:balance:read, user:notifications:read, user:notifications:update, user:profile:update,
    ]
  - name: user
    lacks: *not_for_users
  - name: app
    lacks: [
      ai_chat:create, ai_chat:delete, ai_chat:update, authorized_user:create, authorized_user:delete, authorized_user:update,
      bounty:create, bounty:submission:create, bounty:submission:delete, company:create, company:transfer_ownership,
      crypto_wallet:manage, crypto_wallet:swap, developer:manage_api_key, developer:update_app_authorization,
      payout:create_destination, payout:delete_destination, payout:update_destination,
      user:balance:read, user:notifications:read, user:notifications:update, user:profile:update,
    ]

account:
  fields: [company_id, account_id, parent_company_id]
  pattern: ^biz_[A-Za-z0-9]+$
  shared: [global]
  optional: true # not every version of the document has all three

intent:
  header: X-Whop-MCP-Context
  payload:
    version: 1
    intent: "{intent}"
    intent_id: "{intent_id}"
    intent_char_count: "{length}"
    intent_truncated: "{truncated}"
    tool_name: "{tool}"
    tool_call_id: "{call_id}"

call_headers:
  x-whop-mcp-client: whop-mcp/{version}; profile={profile}; transport={transport}
  x-whop-mcp-client-name: "{client}"
  x-whop-mcp-plugin-source: "{header:x-whop-plugin}"

redact:
  prefixes: [apik_, sk_, whsec_, rt_, at_]

builtins:
  connection_status: true
  status_result:
    user_id: "{user_id}"
    user_name: "{user_name}"
    account_id: "{account_id}"
    account_title: null # it would take a call to the API
    principal_type: "{principal_type}"
    permission_profile: "{permission_profile}"
    granted_scopes: "{granted_scopes}"
    tool_count: "{tool_count}"
    tool_categories: "{tool_categories}"
    pending_review_count: "{pending_review_count}"
    server_version: "{server_version}"
    api_version_date: "{api_version}"
    openapi_sha256: "{openapi_sha256}"
    registry_generator_version: mcpgen-1
  feedback: true
  records:
    - &paged
      type: product
      list: products_list
      items: data
      cursor: page_info.end_cursor
      after: after
      titles: [title, name]
      get: products_get
      prefixes: [prod_, pass_]
      url: https://whop.com/dashboard
    - {<<: *paged, type: plan, list: plans_list, titles: [title, internal_notes], get: plans_get, prefixes: [plan_]}
    - {<<: *paged, type: payment, list: payments_list, titles: [id], get: payments_get, prefixes: [pay_]}
    - {<<: *paged, type: member, list: members_list, titles: [name, user.name, username, user.username, email, user.email], get: members_get, prefixes: [mber_]}
    - {type: membership, get: memberships_get, prefixes: [mem_], url: "https://whop.com/dashboard"}
    - {type: user, get: users_get, prefixes: [user_], url: "https://whop.com/dashboard"}

search:
  synonyms:
    - [company, business, account, whop]
    - [plan, price, variant]
    - [entry, waitlist, application]

exclude:
  - operations: [POST /confirmation_tokens]
    reason: It carries a buyer's payment details.
    optional: true
  - paths: [/users/me/passkeys/**, /users/me/oauth_grants]
    reason: It needs a first-party session.
    optional: true
  - operations: ["PATCH /apps/{app_id}/permissions", "GET /webhooks/{webhook_id}/deliveries"]
    reason: Another operation does the same.
    optional: true

# Whop runs an idempotency key once only on its native POST operations.
replays:
  - {methods: [POST], extensions: [x-whop-surface=native], optional: true}
replay_minutes: 1440 # Whop documents that it stores a reply for 24 hours

policy:
  - effect: read
    reason: It only calculates.
    optional: true
    operations:
      - POST /swaps/quote
      - POST /plans/{id}/calculate_tax
      - POST /variants/{id}/calculate_tax
      - POST /ad_groups/estimate_reach
      - POST /withdrawals/{id}/generate_pdf

  # Money moves. Units are stated by rule, because some of Whop's other amounts are in cents.
  - &on_payment
    risks: [money-movement]
    operations: ["POST /payments/{id}/refund"]
    summary: Refund {partial_amount} of {context.total} to {context.user.email}
    units: major
    preview:
      tool: payments_get
      fields: [total, currency, refunded_amount, status, user.name, user.email, product.title]
  - <<: *on_payment
    operations: ["POST /payments/{id}/retry"]
    summary: Try again to charge {context.total} to {context.user.email}
  - <<: *on_payment
    operations: ["POST /payments/{id}/void"]
    summary: Void the payment of {context.total} by {context.user.email}
  - &of_amount
    risks: [money-movement]
    operations: [POST /transfers]
    summary: Transfer {amount} from {origin_id} to {destination_id}
    units: major
    optional: true
  - <<: *of_amount
    operations: [POST /payouts, POST /withdrawals]
    summary: Pay out {amount} to {payout_method_id}
  - <<: *of_amount
    operations: [POST /topups]
    summary: Top up the balance by {amount} from {payment_method_id}
  - risks: [money-movement]
    optional: true
    operations:
      - POST /payments
      - POST /payments/{id}/capture
      - POST /payouts/{id}/cancel
      - POST /wallets/send
      - POST /swaps
      - POST /trades
      - POST /deposits
      - POST /company_token_transactions
      - POST /invoices/{id}/mark_paid
      - POST /invoices/{id}/mark_uncollectible
      - POST /invoices/{id}/void
      - POST /ad_campaigns/{id}/retry_payment
      - POST /bounties
      - POST /bounties/{id}/cancel
      - POST /cashback_rule
      - POST /cashback_rules/payout
      - POST /claim_links/{id}/claim
      - POST /resolution_center_cases/{id}/accept
      - POST /waitlist_entries/{id}/approve
      - POST /waitlist_entries/approve_all
      - POST /partner_referral_requests/{id}/accept
  - risks: [money-movement]
    reason: Stricter than Whop, as it can charge a stored card.
    optional: true
    operations: [POST /invoices, "POST /entries/{id}/approve"]

  # Money settings.
  - risks: [financial]
    optional: true
    operations:
      - POST /payments/{id}/resume
      - POST /cards
      - PATCH /cards/{id}
      - POST /fee_markups
      - DELETE /fee_markups/{id}
      - POST /payouts/methods
      - PATCH /payouts/methods/{id}
      - DELETE /payouts/methods/{id}
      - POST /memberships/{id}/extend
      - POST /memberships/{id}/add_free_days
      - POST /memberships/{id}/apply_promo_code
      - POST /memberships/{id}/assign_affiliate
      - POST /memberships/{id}/reactivate
      - POST /media/generate
      - POST /payment_method_domains
      - POST /payment_method_domains/{id}/verify
      - DELETE /payment_method_domains/{id}
      - PATCH /cashback_rules/{id}
      - POST /partners/businesses/{id}/resend_invite
  - risks: [financial]
    idempotency: supported
    optional: true
    operations: ["POST /accounts/{id}/transfer_ownership"]
  - risks: [financial]
    idempotency: supported
    reason: Stricter than Whop, as it changes what someone is charged or paid.
    optional: true
    operations:
      - PATCH /invoices/{id}
      - POST /affiliates/{id}/overrides
      - PATCH /affiliates/{id}/overrides/{override_id}
  - risks: [financial, publication]
    idempotency: required
    optional: true
    operations: [POST /setup_intents]
  - risks: [financial, publication]
    idempotency: supported
    optional: true
    operations:
      - PATCH /payments/{id}
      - PATCH /payments/{id}/return_url
      - PATCH /setup_intents/{id}/return_url
      - POST /domains
      - PATCH /domains/{id}

  # Credentials. The secret that a call exists to create is shown once.
  - risks: [credential]
    reveal: [token]
    operations: [POST /access_tokens]
  - risks: [credential]
    reveal: [secret_key]
    optional: true
    operations: [POST /api_keys, "POST /api_keys/{id}/rotate", "POST /companies/{id}/api_keys"]
  - risks: [credential]
    reveal: [webhook_secret]
    optional: true
    operations: [POST /webhooks]
  - risks: [credential]
    idempotency: supported
    reason: Stricter than Whop, as it returns or opens access to an account or an app.
    optional: true
    operations: [POST /account_links, POST /apps, "PATCH /apps/{id}"]
  - effect: read
    reason: The keys in its result are redacted.
    optional: true
    operations: ["GET /apps/{id}", "GET /api_keys/{id}"]
  - risks: [credential]
    methods: [POST, PATCH, DELETE]
    tags: [API Keys, Webhooks, Ad Pixels]
    optional: true

  # Other calls that need approval.
  - risks: [publication]
    consequential: true
    optional: true
    operations: [POST /notifications, POST /memberships/invite]
  - consequential: true
    optional: true
    operations:
      - POST /memberships/{id}/cancel
      - POST /memberships/{id}/pause
      - POST /memberships/{id}/transfer
      - PATCH /disputes/{id}
      - POST /disputes/{id}/upload_evidence
      - POST /disputes/{id}/submit
      - POST /disputes/{id}/submit_evidence
      - POST /disputes/{id}/update_evidence
      - POST /resolution_center_cases/{id}/deny
      - POST /resolution_center_cases/{id}/appeal
      - POST /resolution_center_cases/{id}/withdraw
      - POST /app_builds/{id}/promote
      - PATCH /experiments/{id}
      - POST /experiments/{id}/activate
      - POST /experiments/{id}/end
      - POST /experiments/{id}/pause
      - POST /payment_rules/{id}/deactivate
      - DELETE /invoices/{id}
      - DELETE /authorized_users/{id}
      - DELETE /promo_codes/{id}
  - consequential: true
    idempotency: supported
    optional: true
    operations:
      - POST /apps/{id}/deploy
      - POST /accounts/{account_id}/financing_applications/{id}/submit
      - POST /partner_referral_requests/{id}/cancel
      - POST /partner_referral_requests/{id}/decline
      - DELETE /ad_conversion_value_rules/{id}
  - consequential: true
    idempotency: supported
    reason: Stricter than Whop, as it grants access, starts billing again or spends on ads.
    optional: true
    operations:
      - POST /authorized_users
      - POST /memberships/{id}/resume
      - POST /memberships/{id}/uncancel
      - POST /ad_campaigns
      - PATCH /ad_campaigns/{id}
      - POST /ad_campaigns/{id}/unpause
      - POST /ad_groups
      - PATCH /ad_groups/{id}
      - POST /ads

  # Routine writes, which run at once. Each is named, so that none joins them unreviewed.
  - idempotency: required
    optional: true
    operations: [POST /payouts/quotes]
  - risks: [publication]
    optional: true
    operations:
      - POST /messages
      - PATCH /messages/{id}
      - POST /forum_posts
      - PATCH /forum_posts/{id}
      - PATCH /forums/{id}
      - POST /reactions
  - effect: write
    optional: true
    operations:
      - PATCH /memberships/{id}
      - POST /memberships/{id}/resync_access
      - POST /exports
      - POST /economic_intelligence
      - PATCH /economic_intelligence/{id}
      - POST /recommended_actions/{id}
      - POST /payouts/paypal_link_sessions
      - POST /domains/{id}/check
      - POST /payments/{id}/generate_pdf
      - DELETE /reactions/{id}
  - effect: write
    idempotency: supported
    optional: true
    operations:
      - POST /products
      - PATCH /products/{id}
      - POST /plans
      - PATCH /plans/{id}
      - POST /variants
      - PATCH /variants/{id}
      - POST /checkout_configurations
      - POST /promo_codes
      - POST /companies
      - PATCH /companies/{id}
      - PATCH /users/{id}
      - POST /leads
      - PATCH /leads/{id}
      - POST /shipments
      - POST /affiliates
      - POST /affiliates/{id}/archive
      - POST /affiliates/{id}/unarchive
      - POST /entries/{id}/deny
      - POST /experiences
      - PATCH /experiences/{id}
      - POST /experiences/{id}/attach
      - POST /experiences/{id}/detach
      - POST /experiences/{id}/duplicate
      - PATCH /chat_channels/{id}
      - POST /support_channels
      - POST /dm_channels
      - PATCH /dm_channels/{id}
      - POST /dm_members
      - PATCH /dm_members/{id}
      - POST /courses
      - PATCH /courses/{id}
      - POST /course_chapters
      - PATCH /course_chapters/{id}
      - POST /course_lessons
      - PATCH /course_lessons/{id}
      - POST /course_lessons/{id}/start
      - POST /course_lessons/{id}/mark_as_completed
      - POST /course_lessons/{id}/submit_assessment
      - POST /ai_chats
      - PATCH /ai_chats/{id}
      - POST /app_builds
      - POST /files
      - POST /ad_campaigns/{id}/pause
      - POST /experiments
      - POST /notifications/mark_read
      - POST /payment_quotes
      - POST /partner_referral_requests
      - POST /accounts/{account_id}/financing_applications
      - PATCH /accounts/{account_id}/financing_applications/{id}

  # Whop lets any other write under these tags run at once. Here it needs approval until it is named above,
  # and it is pending review if it looks riskier than the rule says.
  - methods: [DELETE]
  - risks: [publication]
    consequential: true
    methods: [POST, PUT, PATCH]
    tags: [Messages, Forum posts, Forums, Reactions, Social Accounts, External Accounts]
    optional: true
  - consequential: true
    idempotency: supported
    methods: [POST, PUT, PATCH]
    optional: true
    tags: [
      Access tokens, Account links, Accounts, Ad Campaigns, Ad Conversion Value Rules, Ad Groups, Ads, Affiliates, Ai chats,
      App Builds, Apps, Audiences, Authorized users, Bounties, Bounty Submissions, Chat channels, Checkout Configurations,
      Companies, Course chapters, Course lessons, Courses, Dm channels, Dm members, Entries, Events, Experiences, Files,
      Identity profiles, Invoices, Leads, Media, Members, Partners, Payment Rules, Plans, Products, Promo Codes,
      Resolution Center Cases, Shipments, Support channels, Team Members, Users, Variants, Verifications, Waitlist Entries,
    ]

naming: {style: resource_action}

overrides:
  - {operations: [POST /wallets/send], group: Sends, optional: true}
  # Whop's safety protocol spells this name with an underscore.
  - {operations: ["POST /app_builds/{id}/promote"], aliases: [app_builds_promote]}
  # A company installs apps that other companies own.
  - {operations: [POST /experiences], foreign: [app_id], optional: true}
  - {operations: [GET /swaps], action: status, optional: true}
  - {operations: [GET /financial_reports], action: report, optional: true}
  - {operations: [GET /permissions], action: check, optional: true}
  - {operations: [GET /card_transactions], action: transactions, optional: true}
  - {operations: ["GET /card_transactions/{id}"], action: get-transaction, optional: true}
  - {operations: [GET /partners/businesses, GET /workforce/bounties], action: list, optional: true}
  - {operations: ["GET /partners/businesses/{id}", "GET /workforce/bounties/{id}"], action: get, optional: true}
  - {operations: ["GET /partners/businesses/{id}/earnings"], action: earnings, optional: true}
  - {operations: ["GET /accounts/{account_id}/preferences", GET /users/me/preferences], action: preferences, optional: true}
  - {operations: ["PATCH /accounts/{account_id}/preferences", PATCH /users/me/preferences], action: update-preferences, optional: true}
  - {operations: [PATCH /users/me/preferences/notifications], action: set-notification-preferences, optional: true}
  - {operations: [GET /users/me/preferences/notifications/topics], action: notification-topic-preferences, optional: true}
  - {operations: [GET /users/me/preferences/notifications/experiences], action: experience-notification-preferences, optional: true}
  - {operations: [PATCH /users/me], action: update-me, optional: true}
  - {operations: [GET /payouts/supported_methods], action: supported-methods, optional: true}
  - {operations: [POST /payouts/methods], action: create-method, optional: true}
  - {operations: ["PATCH /payouts/methods/{id}"], action: update-method, optional: true}
  - {operations: ["DELETE /payouts/methods/{id}"], action: delete-method, optional: true}
  - {operations: ["GET /affiliates/{id}/overrides"], action: list-overrides, optional: true}
  - {operations: ["POST /affiliates/{id}/overrides"], action: create-override, optional: true}
  - {operations: ["PATCH /affiliates/{id}/overrides/{override_id}"], action: update-override, optional: true}
  - {operations: ["DELETE /affiliates/{id}/overrides/{override_id}"], action: delete-override, optional: true}
  - {operations: ["GET /bounties/{bounty_id}/submissions/{id}"], action: get-submission, optional: true}
