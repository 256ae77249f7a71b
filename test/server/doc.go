// Package server tests the runtime as its users meet it, through the payments example.
package server
