-- CreateEnum
CREATE TYPE "role" AS ENUM ('admin', 'lead', 'agent', 'finance', 'auditor');

-- CreateEnum
CREATE TYPE "approval_status" AS ENUM ('PENDING', 'APPROVED', 'REJECTED', 'EXPIRED', 'WITHDRAWN', 'REPLACED');

-- CreateEnum
CREATE TYPE "conversation_holder" AS ENUM ('assistant', 'waiting', 'person', 'closed');

-- CreateEnum
CREATE TYPE "message_author" AS ENUM ('customer', 'assistant', 'staff', 'system', 'note');

-- CreateEnum
CREATE TYPE "conversation_rating" AS ENUM ('good', 'bad');

-- CreateEnum
CREATE TYPE "effect_status" AS ENUM ('STARTED', 'SUCCEEDED', 'UNKNOWN', 'FAILED');

-- CreateEnum
CREATE TYPE "settlement" AS ENUM ('pending', 'settled', 'reversed');

-- CreateEnum
CREATE TYPE "run_status" AS ENUM ('NEW', 'COLLECTING', 'DECIDING', 'WAITING_APPROVAL', 'EXECUTING', 'VERIFYING', 'WAITING_INPUT', 'WAITING_TIMER', 'RETRY_WAIT', 'RECONCILING', 'NEEDS_HUMAN', 'PAUSED', 'SUCCEEDED', 'DECLINED', 'FAILED', 'CANCELLED');

-- CreateEnum
CREATE TYPE "run_standing" AS ENUM ('working', 'waiting', 'needs_human', 'succeeded', 'stopped');

-- CreateTable
CREATE TABLE "installation" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "demo" BOOLEAN NOT NULL,
    "key_id" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "installation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "workspaces" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "workspaces_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "users" (
    "id" UUID NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "password_hash" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "memberships" (
    "workspace_id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "role" "role" NOT NULL,

    CONSTRAINT "memberships_pkey" PRIMARY KEY ("workspace_id","user_id")
);

-- CreateTable
CREATE TABLE "sessions" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "api_keys" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "scopes" TEXT[],
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "api_keys_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "transcript_entries" (
    "workspace_id" UUID NOT NULL,
    "conversation_id" UUID NOT NULL,
    "sequence" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "salt" TEXT NOT NULL,

    CONSTRAINT "transcript_entries_pkey" PRIMARY KEY ("conversation_id","sequence")
);

-- CreateTable
CREATE TABLE "model_calls" (
    "workspace_id" UUID NOT NULL,
    "id" UUID NOT NULL,
    "conversation_id" UUID,
    "purpose" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "input_tokens" INTEGER NOT NULL,
    "output_tokens" INTEGER NOT NULL,
    "cost_micros" BIGINT,
    "outcome" TEXT,
    "rest_until" TIMESTAMPTZ(3),
    "started_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "model_calls_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "approvals" (
    "workspace_id" UUID NOT NULL,
    "id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "step" TEXT NOT NULL,
    "workflow_version" INTEGER NOT NULL,
    "argument_hash" TEXT NOT NULL,
    "policy_version" INTEGER NOT NULL,
    "rule" TEXT NOT NULL,
    "approvers_needed" INTEGER NOT NULL,
    "amount_minor" BIGINT,
    "currency" TEXT,
    "proposal" TEXT NOT NULL,
    "proposal_salt" TEXT NOT NULL,
    "status" "approval_status" NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "closed_at" TIMESTAMPTZ(3),
    "alert_stage" INTEGER NOT NULL DEFAULT 0,
    "alert_due_at" TIMESTAMPTZ(3) DEFAULT CURRENT_TIMESTAMP,
    "escalated_at" TIMESTAMPTZ(3),

    CONSTRAINT "approvals_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "used_approvals" (
    "workspace_id" UUID NOT NULL,
    "nonce" TEXT NOT NULL,
    "run_id" UUID NOT NULL,
    "token" JSONB NOT NULL,

    CONSTRAINT "used_approvals_pkey" PRIMARY KEY ("nonce")
);

-- CreateTable
CREATE TABLE "conversations" (
    "workspace_id" UUID NOT NULL,
    "id" UUID NOT NULL,
    "customer_id" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "holder" "conversation_holder" NOT NULL DEFAULT 'assistant',
    "assignee_id" UUID,
    "handoff_reason" TEXT,
    "waiting_since" TIMESTAMPTZ(3),
    "last_activity_at" TIMESTAMPTZ(3),
    "last_present_at" TIMESTAMPTZ(3),
    "typing_until" TIMESTAMPTZ(3),
    "locale" TEXT NOT NULL DEFAULT 'en',
    "customer_name" TEXT,
    "rating" "conversation_rating",
    "rated_at" TIMESTAMPTZ(3),

    CONSTRAINT "conversations_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "messages" (
    "workspace_id" UUID NOT NULL,
    "conversation_id" UUID NOT NULL,
    "sequence" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "author" "message_author" NOT NULL,
    "author_id" UUID,
    "author_name" TEXT,
    "content" TEXT NOT NULL,
    "salt" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "messages_pkey" PRIMARY KEY ("conversation_id","sequence")
);

-- CreateTable
CREATE TABLE "code_requests" (
    "workspace_id" UUID NOT NULL,
    "id" UUID NOT NULL,
    "address_hash" TEXT NOT NULL,
    "public_key" JSONB NOT NULL,
    "sealed_codes" TEXT[],
    "customer_id" TEXT,
    "customer_name" TEXT,
    "tries_left" INTEGER NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "code_requests_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "customer_sessions" (
    "workspace_id" UUID NOT NULL,
    "hash" TEXT NOT NULL,
    "customer_id" TEXT NOT NULL,
    "customer_name" TEXT,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "customer_sessions_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "documents" (
    "workspace_id" UUID NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "body" JSON NOT NULL,
    "published_by" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "documents_pkey" PRIMARY KEY ("workspace_id","kind","name","version")
);

-- CreateTable
CREATE TABLE "secrets" (
    "workspace_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "ciphertext" TEXT NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "secrets_pkey" PRIMARY KEY ("workspace_id","name")
);

-- CreateTable
CREATE TABLE "connector_switches" (
    "workspace_id" UUID NOT NULL,
    "connector" TEXT NOT NULL,
    "on" BOOLEAN NOT NULL,

    CONSTRAINT "connector_switches_pkey" PRIMARY KEY ("workspace_id","connector")
);

-- CreateTable
CREATE TABLE "connector_reports" (
    "workspace_id" UUID NOT NULL,
    "connector" TEXT NOT NULL,
    "worker" TEXT NOT NULL,
    "report" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "connector_reports_pkey" PRIMARY KEY ("workspace_id","connector","worker")
);

-- CreateTable
CREATE TABLE "access_tokens" (
    "workspace_id" UUID NOT NULL,
    "connector" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "ciphertext" TEXT,
    "renew_at" TIMESTAMPTZ(3) NOT NULL,
    "held_until" TIMESTAMPTZ(3) NOT NULL,
    "fetches" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "access_tokens_pkey" PRIMARY KEY ("workspace_id","connector","name")
);

-- CreateTable
CREATE TABLE "webhook_deliveries" (
    "workspace_id" UUID NOT NULL,
    "connector" TEXT NOT NULL,
    "event_id" TEXT NOT NULL,
    "means" TEXT,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "webhook_deliveries_pkey" PRIMARY KEY ("workspace_id","connector","event_id")
);

-- CreateTable
CREATE TABLE "events" (
    "workspace_id" UUID NOT NULL,
    "stream_id" UUID NOT NULL,
    "sequence" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "data" JSONB NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "events_pkey" PRIMARY KEY ("stream_id","sequence")
);

-- CreateTable
CREATE TABLE "stream_heads" (
    "workspace_id" UUID NOT NULL,
    "stream_id" UUID NOT NULL,
    "sequence" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "stream_heads_pkey" PRIMARY KEY ("stream_id")
);

-- CreateTable
CREATE TABLE "effects" (
    "workspace_id" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "run_id" UUID NOT NULL,
    "step" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "tool" TEXT NOT NULL,
    "request" TEXT NOT NULL,
    "request_salt" TEXT NOT NULL,
    "request_hash" TEXT NOT NULL,
    "amount_minor" BIGINT,
    "currency" TEXT,
    "status" "effect_status" NOT NULL,
    "settlement" "settlement",
    "settlement_reason" TEXT,
    "provider_ref" TEXT,
    "terms" JSONB NOT NULL,
    "delivery" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "effects_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "reservations" (
    "workspace_id" UUID NOT NULL,
    "counter" TEXT NOT NULL,
    "effect_key" TEXT NOT NULL,
    "amount" BIGINT NOT NULL,
    "transient" BOOLEAN NOT NULL,
    "ends_at" TIMESTAMPTZ(3),

    CONSTRAINT "reservations_pkey" PRIMARY KEY ("workspace_id","counter","effect_key")
);

-- CreateTable
CREATE TABLE "tasks" (
    "workspace_id" UUID NOT NULL,
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "kind" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "run_id" UUID NOT NULL,
    "opened_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "closed_at" TIMESTAMPTZ(3),
    "closed_by" TEXT,
    "note" TEXT,

    CONSTRAINT "tasks_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "blobs" (
    "workspace_id" UUID NOT NULL,
    "hash" TEXT NOT NULL,
    "content" TEXT NOT NULL,

    CONSTRAINT "blobs_pkey" PRIMARY KEY ("workspace_id","hash")
);

-- CreateTable
CREATE TABLE "runs" (
    "workspace_id" UUID NOT NULL,
    "id" UUID NOT NULL,
    "request_id" TEXT NOT NULL,
    "trace_id" UUID NOT NULL,
    "workflow" TEXT NOT NULL,
    "workflow_version" INTEGER NOT NULL,
    "customer_id" TEXT,
    "started_by" TEXT NOT NULL,
    "input" TEXT NOT NULL,
    "input_salt" TEXT NOT NULL,
    "input_hash" TEXT NOT NULL,
    "status" "run_status" NOT NULL,
    "standing" "run_standing" NOT NULL,
    "step" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 0,
    "progress" JSONB NOT NULL,
    "failure" TEXT,
    "setback" TEXT,
    "summary" TEXT,
    "reference" TEXT,
    "interrupt_id" TEXT,
    "signal_count" INTEGER NOT NULL DEFAULT 0,
    "due_at" TIMESTAMPTZ(3),
    "lease_owner" TEXT,
    "lease_epoch" INTEGER NOT NULL DEFAULT 0,
    "event_sequence" INTEGER NOT NULL,
    "event_hash" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "runs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "attempts" (
    "workspace_id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "version" INTEGER NOT NULL,
    "step" TEXT NOT NULL,
    "activity" TEXT NOT NULL,
    "result" TEXT NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL,
    "ended_at" TIMESTAMPTZ(3) NOT NULL,
    "payload" TEXT NOT NULL,
    "salt" TEXT NOT NULL,

    CONSTRAINT "attempts_pkey" PRIMARY KEY ("run_id","version")
);

-- CreateTable
CREATE TABLE "signals" (
    "workspace_id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "sequence" INTEGER NOT NULL,
    "interrupt_id" TEXT NOT NULL,
    "sender" TEXT NOT NULL,
    "payload" TEXT NOT NULL,
    "salt" TEXT NOT NULL,
    "closing" BOOLEAN NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "signals_pkey" PRIMARY KEY ("run_id","sequence")
);

-- CreateTable
CREATE TABLE "set_up_links" (
    "workspace_id" UUID NOT NULL,
    "hash" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "set_up_links_pkey" PRIMARY KEY ("workspace_id")
);

-- CreateTable
CREATE TABLE "set_up_runs" (
    "workspace_id" UUID NOT NULL,
    "workflow" TEXT NOT NULL,
    "run_id" UUID NOT NULL,

    CONSTRAINT "set_up_runs_pkey" PRIMARY KEY ("workspace_id","workflow","run_id")
);

-- CreateIndex
CREATE UNIQUE INDEX "users_email_key" ON "users"("email");

-- CreateIndex
CREATE INDEX "memberships_user_id_idx" ON "memberships"("user_id");

-- CreateIndex
CREATE INDEX "sessions_workspace_id_user_id_idx" ON "sessions"("workspace_id", "user_id");

-- CreateIndex
CREATE UNIQUE INDEX "api_keys_hash_key" ON "api_keys"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "transcript_entries_conversation_id_key_key" ON "transcript_entries"("conversation_id", "key");

-- CreateIndex
CREATE INDEX "model_calls_workspace_id_started_at_idx" ON "model_calls"("workspace_id", "started_at");

-- CreateIndex
CREATE INDEX "model_calls_conversation_id_started_at_idx" ON "model_calls"("conversation_id", "started_at");

-- CreateIndex
CREATE INDEX "model_calls_workspace_id_origin_started_at_idx" ON "model_calls"("workspace_id", "origin", "started_at");

-- CreateIndex
CREATE INDEX "approvals_workspace_id_status_id_idx" ON "approvals"("workspace_id", "status", "id");

-- CreateIndex
CREATE INDEX "approvals_workspace_id_expires_at_id_idx" ON "approvals"("workspace_id", "expires_at", "id") WHERE (status = 'PENDING'::approval_status);

-- CreateIndex
CREATE INDEX "approvals_workspace_id_amount_minor_id_idx" ON "approvals"("workspace_id", "amount_minor", "id") WHERE (status = 'PENDING'::approval_status);

-- CreateIndex
CREATE INDEX "approvals_alert_due_at_idx" ON "approvals"("alert_due_at") WHERE (alert_due_at IS NOT NULL);

-- CreateIndex
CREATE INDEX "approvals_workspace_id_closed_at_idx" ON "approvals"("workspace_id", "closed_at") WHERE (closed_at IS NOT NULL);

-- CreateIndex
CREATE INDEX "approvals_run_id_idx" ON "approvals"("run_id");

-- CreateIndex
CREATE INDEX "conversations_workspace_id_holder_last_activity_at_idx" ON "conversations"("workspace_id", "holder", "last_activity_at");

-- CreateIndex
CREATE UNIQUE INDEX "conversations_workspace_id_customer_id_key" ON "conversations"("workspace_id", "customer_id");

-- CreateIndex
CREATE UNIQUE INDEX "messages_conversation_id_key_key" ON "messages"("conversation_id", "key");

-- CreateIndex
CREATE INDEX "code_requests_workspace_id_created_at_idx" ON "code_requests"("workspace_id", "created_at");

-- CreateIndex
CREATE INDEX "customer_sessions_workspace_id_expires_at_idx" ON "customer_sessions"("workspace_id", "expires_at");

-- CreateIndex
CREATE INDEX "webhook_deliveries_workspace_id_connector_at_idx" ON "webhook_deliveries"("workspace_id", "connector", "at");

-- CreateIndex
CREATE INDEX "events_workspace_id_at_idx" ON "events"("workspace_id", "at") WHERE (type = 'gateway.refused'::text);

-- CreateIndex
CREATE INDEX "effects_run_id_idx" ON "effects"("run_id");

-- CreateIndex
CREATE INDEX "effects_workspace_id_provider_ref_idx" ON "effects"("workspace_id", "provider_ref") WHERE (provider_ref IS NOT NULL);

-- CreateIndex
CREATE INDEX "effects_workspace_id_created_at_idx" ON "effects"("workspace_id", "created_at") WHERE (status = 'UNKNOWN'::effect_status);

-- CreateIndex
CREATE INDEX "reservations_effect_key_idx" ON "reservations"("effect_key");

-- CreateIndex
CREATE INDEX "tasks_workspace_id_closed_at_opened_at_idx" ON "tasks"("workspace_id", "closed_at", "opened_at");

-- CreateIndex
CREATE INDEX "tasks_run_id_idx" ON "tasks"("run_id");

-- CreateIndex
CREATE UNIQUE INDEX "tasks_workspace_id_kind_subject_key" ON "tasks"("workspace_id", "kind", "subject");

-- CreateIndex
CREATE INDEX "runs_due_at_idx" ON "runs"("due_at") WHERE (due_at IS NOT NULL);

-- CreateIndex
CREATE INDEX "runs_workspace_id_standing_id_idx" ON "runs"("workspace_id", "standing", "id");

-- CreateIndex
CREATE INDEX "runs_workspace_id_customer_id_id_idx" ON "runs"("workspace_id", "customer_id", "id") WHERE (customer_id IS NOT NULL);

-- CreateIndex
CREATE INDEX "runs_workspace_id_reference_idx" ON "runs"("workspace_id", "reference") WHERE (reference IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "runs_request_id_workspace_id_key" ON "runs"("request_id", "workspace_id");

-- CreateIndex
CREATE UNIQUE INDEX "signals_run_id_interrupt_id_sender_key" ON "signals"("run_id", "interrupt_id", "sender");

-- CreateIndex
CREATE UNIQUE INDEX "set_up_links_hash_key" ON "set_up_links"("hash");

-- AddForeignKey
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_workspace_id_user_id_fkey" FOREIGN KEY ("workspace_id", "user_id") REFERENCES "memberships"("workspace_id", "user_id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "approvals" ADD CONSTRAINT "approvals_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "messages" ADD CONSTRAINT "messages_conversation_id_fkey" FOREIGN KEY ("conversation_id") REFERENCES "conversations"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "effects" ADD CONSTRAINT "effects_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "tasks" ADD CONSTRAINT "tasks_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
