variable "name" {}

resource "google_dataflow_job" "orders" {
  name                    = var.name
  template_gcs_path       = "gs://specs/orders"
  temp_gcs_location       = "gs://scratch/temp"
  max_workers             = 4
  machine_type            = "n2-standard-2"
  enable_streaming_engine = true
  on_delete               = "cancel"
}
