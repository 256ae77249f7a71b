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

guides: guides

search:
  synonyms:
    - [company, business, account, whop]
    - [plan, price, variant]
    - [entry, waitlist, application]

exclude:
  - operations: [POST /confirmation_tokens]
    reason: It carries a buyer's payment details.
    optional: true
  - operations: [POST /payments/direct, POST /setup_intents/direct]
    reason: It carries a card's number, which only Whop's vault may receive.
    optional: true
  - paths: [/users/me/passkeys/**, /users/me/oauth_grants]
    reason: It needs a first-party session.
    optional: true
  - operations: ["PATCH /apps/{id}/permissions"]
    reason: It needs a first-party session.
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

  - effect: read
    reason: It shows a buyer's choice of payment method, and no credential.
    optional: true
    operations: ["GET /confirmation_tokens/{id}"]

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
      - POST /partners/businesses/{id}/accept_commission_advance
      - POST /accounts/{id}/retry_ads_payment
      - POST /disputes/{id}/accept
  - risks: [money-movement]
    reason: Stricter than Whop, as it can charge a stored card.
    optional: true
    operations: [POST /invoices, "POST /entries/{id}/approve", "POST /payments/{id}/resume"]
  - risks: [money-movement, publication]
    reason: Stricter than Whop, as it can buy the domain with a stored card.
    optional: true
    operations: [POST /domains, "PATCH /domains/{id}"]

  # What buyers pay. Wording and looks change at once, and any other argument needs approval.
  - &priced
    risks: [financial]
    profile: standard
    idempotency: supported
    reason: Stricter than Whop, as it can set what a buyer pays or an affiliate earns.
    optional: true
    operations: [POST /plans, POST /variants, POST /promo_codes, "POST /promo_codes/{id}/activate"]
  - <<: *priced
    operations: ["PATCH /plans/{id}", "PATCH /variants/{id}"]
    tiers:
      - approver: unattended
        only: [title, description, image, internal_notes, metadata, sku, custom_fields, checkout_styling]
  - <<: *priced
    operations: [POST /products, "PATCH /products/{id}"]
    tiers:
      - approver: unattended
        only: [
          title, headline, description, route, visibility, labels, metadata, banner_image, gallery_images, store_page_config,
          custom_cta, experience_ids, collect_shipping_address, send_welcome_message,
        ]
  - <<: *priced
    operations: [POST /checkout_configurations]
    tiers: [{approver: unattended, only: [plan_id, mode, metadata, redirect_url]}]
  - <<: *priced
    operations: ["PATCH /memberships/{id}"]
    tiers: [{approver: unattended, only: [metadata]}]

  # Money settings.
  - risks: [financial]
    optional: true
    operations:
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
  - risks: [financial, credential]
    idempotency: supported
    optional: true
    operations: ["POST /accounts/{id}/transfer_ownership"]
  - risks: [financial]
    idempotency: required
    reason: Stricter than Whop, as it opens a bill for a legal filing.
    optional: true
    operations: ["POST /accounts/{id}/form_company"]
    summary: Form the company {business_name} in {formation_state}
  - effect: destructive
    risks: [financial]
    idempotency: supported
    reason: Stricter than Whop, as it can stop an account's sales or payouts.
    optional: true
    operations: ["POST /accounts/{id}/suspend", "DELETE /accounts/{id}", "DELETE /identity_profiles/{id}"]
  - risks: [financial]
    idempotency: supported
    reason: Stricter than Whop, as it sets an account's fees, taxes, terms or legal identity.
    optional: true
    operations:
      - POST /accounts
      - PATCH /accounts/{id}/fees
      - PATCH /accounts/{id}/preferences
      - POST /accounts/{account_id}/financing_applications/{id}/submit
      - PATCH /users/me/preferences
      - PATCH /partners/businesses/{id}
      - POST /verifications
      - PATCH /verifications/{id}
  - risks: [financial, credential]
    idempotency: supported
    reason: Stricter than Whop, as it can change an account's taxes and its rules for signing in.
    optional: true
    operations: ["PATCH /accounts/{id}"]
    tiers:
      - approver: unattended
        only: [title, description, logo, banner_image, opengraph_image, social_links, store_page_config, target_audience, metadata]
  - risks: [financial]
    idempotency: supported
    reason: Stricter than Whop, as it decides which payments go through.
    optional: true
    operations:
      - POST /payment_rules
      - POST /payment_rules/{id}/activate
      - POST /payment_rules/{id}/deactivate
      - POST /payment_rules/{id}/replace
      - DELETE /payment_rules/{id}
  - risks: [financial]
    idempotency: supported
    reason: Stricter than Whop, as it spends on ads.
    optional: true
    operations:
      - POST /ad_campaigns
      - PATCH /ad_campaigns/{id}
      - POST /ad_campaigns/{id}/unpause
      - POST /ad_campaigns/{id}/duplicate
      - POST /ad_groups
      - PATCH /ad_groups/{id}
      - POST /ad_groups/{id}/unpause
      - POST /ad_groups/{id}/duplicate
      - POST /ads
      - POST /ads/{id}/unpause
      - POST /ads/{id}/duplicate
  - risks: [financial]
    idempotency: supported
    reason: Stricter than Whop, as it changes what someone is charged or paid.
    optional: true
    operations:
      - PATCH /invoices/{id}
      - POST /affiliates/{id}/overrides
      - PATCH /affiliates/{id}/overrides/{override_id}
      - DELETE /affiliates/{id}/overrides/{override_id}
      - PATCH /bounties/{id}
      - DELETE /payment_methods/{id}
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
  - risks: [credential]
    idempotency: supported
    reason: Stricter than Whop, as it changes who has access.
    optional: true
    operations:
      - POST /team_members
      - PATCH /team_members/{id}
      - DELETE /team_members/{id}
      - POST /authorized_users
      - DELETE /authorized_users/{id}
      - POST /memberships/{id}/transfer
  - risks: [credential, publication]
    reason: Stricter than Whop, as it lets Whop act for an account elsewhere.
    optional: true
    operations: [POST /external_accounts/connect, POST /social_accounts/connect]
  - risks: [credential]
    reason: Stricter than Whop, as whoever holds the link can claim its money.
    optional: true
    operations: ["GET /claim_links/{id}"]
  - risks: [credential]
    optional: true
    operations:
      - PATCH /api_keys/{id}
      - DELETE /api_keys/{id}
      - PATCH /webhooks/{id}
      - DELETE /webhooks/{id}
      - POST /webhooks/{id}/test
      - POST /webhooks/{id}/replay
      - POST /webhooks/{id}/deliveries/{delivery_id}/replay
      - POST /ad_pixels
      - PATCH /ad_pixels/{id}
      - DELETE /ad_pixels/{id}
  - effect: read
    reason: The keys in its result are redacted.
    optional: true
    operations: ["GET /apps/{id}", "GET /api_keys/{id}", GET /webhooks, "GET /webhooks/{id}"]

  # Other calls that need approval.
  - risks: [publication]
    consequential: true
    optional: true
    operations: [POST /notifications, POST /memberships/invite]
  - risks: [publication]
    consequential: true
    idempotency: supported
    reason: Stricter than Whop, as it speaks for the account in public or shares its customers with an ad platform.
    optional: true
    operations:
      - POST /products/{id}/publish
      - PATCH /ads/{id}
      - POST /audiences
      - PATCH /audiences/{id}
      - POST /audiences/{id}/add_people
      - POST /external_accounts
      - POST /external_accounts/{id}/partners
      - POST /social_accounts
      - POST /social_accounts/{id}/partners
  - consequential: true
    optional: true
    operations:
      - POST /memberships/{id}/cancel
      - POST /memberships/{id}/pause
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
      - DELETE /invoices/{id}
      - DELETE /promo_codes/{id}
  - consequential: true
    idempotency: supported
    optional: true
    operations:
      - POST /apps/{id}/deploy
      - POST /partner_referral_requests/{id}/cancel
      - POST /partner_referral_requests/{id}/decline
      - DELETE /ad_conversion_value_rules/{id}
  - consequential: true
    idempotency: supported
    reason: Stricter than Whop, as it starts billing again.
    optional: true
    operations:
      - POST /memberships/{id}/resume
      - POST /memberships/{id}/uncancel
  - consequential: true
    idempotency: supported
    reason: Stricter than Whop, as it changes what is on offer, steers ads, or commits the user.
    optional: true
    operations:
      - POST /products/{id}/unpublish
      - POST /promo_codes/{id}/deactivate
      - POST /ad_conversion_value_rules
      - PATCH /ad_conversion_value_rules/{id}
      - POST /ad_conversion_value_rules/{id}/pause
      - POST /ad_conversion_value_rules/{id}/unpause
      - POST /resolution_center_cases
      - POST /partners
  - effect: destructive
    optional: true
    operations:
      - DELETE /products/{id}
      - DELETE /plans/{id}
      - DELETE /variants/{id}
      - DELETE /checkout_configurations/{id}
      - DELETE /experiences/{id}
      - DELETE /courses/{id}
      - DELETE /course_chapters/{id}
      - DELETE /course_lessons/{id}
      - DELETE /apps/{id}
      - DELETE /domains/{id}
      - DELETE /ad_campaigns/{id}
      - DELETE /ad_groups/{id}
      - DELETE /ads/{id}
      - DELETE /audiences/{id}
      - DELETE /external_accounts/{id}
      - DELETE /external_accounts/{account}/partners/{id}
      - DELETE /social_accounts/{id}
      - DELETE /social_accounts/{account}/partners/{id}
      - DELETE /ai_chats/{id}
      - DELETE /dm_channels/{id}
      - DELETE /dm_members/{id}
      - DELETE /messages/{id}
      - DELETE /reviews/{id}
      - DELETE /bounty_submissions/{id}

  # Routine writes, which run at once. Each is named, so that none joins them unreviewed.
  - effect: write
    idempotency: required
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
      - POST /invoices/{id}/resend
      - POST /resolution_center_cases/{id}/reply
      - POST /resolution_center_cases/{id}/request_info
      - POST /feedback_submissions
  - effect: write
    optional: true
    operations:
      - POST /memberships/{id}/resync_access
      - POST /exports
      - POST /economic_intelligence
      - PATCH /economic_intelligence/{id}
      - POST /recommended_actions/{id}
      - POST /payouts/paypal_link_sessions
      - POST /domains/{id}/check
      - POST /payments/{id}/generate_pdf
      - DELETE /reactions/{id}
      - GET /experiments/exposures
  - effect: write
    idempotency: supported
    optional: true
    operations:
      - POST /companies
      - PATCH /companies/{id}
      - PATCH /users/{id}
      - PATCH /users/me
      - PATCH /users/me/preferences/notifications
      - POST /leads
      - PATCH /leads/{id}
      - POST /shipments
      - PATCH /shipments/{id}
      - POST /affiliates
      - POST /affiliates/{id}/archive
      - POST /affiliates/{id}/unarchive
      - POST /entries/{id}/deny
      - POST /waitlist_entries
      - POST /waitlist_entries/{id}/cancel
      - POST /waitlist_entries/{id}/deny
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
      - POST /files/{id}/complete
      - POST /ad_campaigns/{id}/pause
      - POST /ad_groups/{id}/pause
      - POST /ads/{id}/pause
      - POST /external_accounts/{id}/refresh
      - POST /social_accounts/{id}/refresh
      - POST /events
      - POST /events/validate_pixel
      - POST /bounty_submissions
      - POST /bounty_submissions/{id}/submit
      - POST /members/{id}/notes
      - PATCH /payment_rules/{id}
      - POST /experiments
      - POST /notifications/mark_read
      - POST /payment_quotes
      - POST /partner_referral_requests
      - POST /accounts/{account_id}/financing_applications
      - PATCH /accounts/{account_id}/financing_applications/{id}

  # Whop lets any other write under these tags run at once. Here it needs approval until it is named above,
  # and it is pending review if it looks riskier than the rule says.
  - risks: [credential]
    methods: [POST, PATCH, DELETE]
    tags: [API Keys, Webhooks, Ad Pixels, Team Members, Authorized users]
    optional: true
  - methods: [DELETE]
    optional: true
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
      App Builds, Apps, Audiences, Bounties, Bounty Submissions, Chat channels, Checkout Configurations,
      Companies, Course chapters, Course lessons, Courses, Dm channels, Dm members, Entries, Events, Experiences, Files,
      Identity profiles, Invoices, Leads, Media, Members, Partners, Payment Rules, Plans, Products, Promo Codes,
      Resolution Center Cases, Shipments, Support channels, Users, Variants, Verifications, Waitlist Entries,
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
  # The names below are ours. Without them, several operations on one path would share a name.
  - {operations: ["PATCH /accounts/{id}/fees"], action: update-fees, optional: true}
  - {operations: ["POST /accounts/{id}/financing_applications"], action: create-financing-application, optional: true}
  - {operations: ["GET /accounts/{account_id}/financing_applications/{id}"], action: get-financing-application, optional: true}
  - {operations: ["PATCH /accounts/{account_id}/financing_applications/{id}"], action: update-financing-application, optional: true}
  - {operations: ["POST /members/{id}/notes"], action: create-note, optional: true}
  - {operations: ["GET /stats/time_series/{metric}"], action: get-time-series, optional: true}
  - {operations: ["POST /external_accounts/{id}/partners", "POST /social_accounts/{id}/partners"], action: create-partner, optional: true}
  - {operations: ["DELETE /external_accounts/{account}/partners/{id}", "DELETE /social_accounts/{account}/partners/{id}"], action: delete-partner, optional: true}
  - {operations: ["GET /partners/{id}"], action: profile, optional: true}
