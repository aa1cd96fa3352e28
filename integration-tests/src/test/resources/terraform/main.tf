variable "endpoint" {}

variable "region" {
  default = "europe-west1"
}

variable "secret" {
  default   = "hunter2"
  sensitive = true
}

variable "stream_name" {
  default = "orders"
}

provider "google" {
  project        = "my-project"
  region         = var.region
  default_labels = { team = "data" }

  access_token             = "made-up"
  dataflow_custom_endpoint = var.endpoint
  # Without this, the provider asks Google whose token it has.
  universe_domain = "mock.invalid"
}

resource "terraform_data" "later" {
  input = "known at apply"
}

resource "google_dataflow_job" "replay" {
  for_each          = { small = 20, huge = 9000 }
  name              = "replay-${each.key}"
  template_gcs_path = "gs://specs/replay"
  temp_gcs_location = "gs://scratch/temp"
  max_workers       = each.value
  machine_type      = ""
}

resource "google_dataflow_job" "unknown" {
  name              = "unknown"
  template_gcs_path = "gs://specs/replay"
  temp_gcs_location = "gs://scratch/temp"
  max_workers       = length(terraform_data.later.output)
  subnetwork        = terraform_data.later.output
  parameters        = { input = terraform_data.later.output }
}

resource "google_dataflow_job" "sensitive" {
  name              = "sensitive"
  template_gcs_path = "gs://specs/replay"
  temp_gcs_location = "gs://scratch/temp"
  max_workers       = 2
  subnetwork        = var.secret
  labels            = { owner = upper(var.secret) }
  parameters        = { password = var.secret }
}

module "streams" {
  source   = "./stream"
  for_each = toset(["eu.west"])
  name     = var.stream_name
}
