# docker compose up -d; then `docker compose logs adjutant` shows the first administrator's link.
#
# To catch the mail in Mailpit, at http://localhost:8025:
#   ADJUTANT_SMTP_URL=smtp://mailpit:1025 docker compose --profile mailpit up -d
name: adjutant

services:
  adjutant:
    build: .
    restart: unless-stopped
    ports:
      # For other machines to reach it, put a proxy with TLS in front and set ADJUTANT_BASE_URL.
      - "127.0.0.1:8080:8080"
    environment:
      # An empty variable counts as unset, so each keeps the server's own default.
      ADJUTANT_BASE_URL: ${ADJUTANT_BASE_URL:-}
      ADJUTANT_SMTP_URL: ${ADJUTANT_SMTP_URL:-}
      ADJUTANT_MAIL_FROM: ${ADJUTANT_MAIL_FROM:-}
      ADJUTANT_IMAP_URL: ${ADJUTANT_IMAP_URL:-}
      ADJUTANT_IMAP_POLL_SECONDS: ${ADJUTANT_IMAP_POLL_SECONDS:-}
      ADJUTANT_PIPED_MAIL: ${ADJUTANT_PIPED_MAIL:-}
      ADJUTANT_REPLY_TO: ${ADJUTANT_REPLY_TO:-}
      ADJUTANT_PLUS_ADDRESSING: ${ADJUTANT_PLUS_ADDRESSING:-}
      ADJUTANT_MAILS_PER_MINUTE: ${ADJUTANT_MAILS_PER_MINUTE:-}
      ADJUTANT_MAILS_PER_DAY: ${ADJUTANT_MAILS_PER_DAY:-}
      ADJUTANT_MAIL_PATIENCE_SECONDS: ${ADJUTANT_MAIL_PATIENCE_SECONDS:-}
      ADJUTANT_WEBHOOK_URL: ${ADJUTANT_WEBHOOK_URL:-}
      ADJUTANT_REQUESTS_PER_MINUTE: ${ADJUTANT_REQUESTS_PER_MINUTE:-}
      ADJUTANT_LOG_FORMAT: ${ADJUTANT_LOG_FORMAT:-}
      ADJUTANT_BACKUPS_KEPT: ${ADJUTANT_BACKUPS_KEPT:-}
    volumes:
      - data:/data
    healthcheck:
      test: ["CMD", "adjutant", "health"]
      interval: 30s
      timeout: 15s
      start_period: 15s

  mailpit:
    image: axllent/mailpit
    profiles: [mailpit]
    ports:
      # Its page shows sign-in links to whoever can reach it.
      - "127.0.0.1:8025:8025"

volumes:
  data:
