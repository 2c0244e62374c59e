//! What stands for a PDF in a program that was built without the `pdf` feature.

use kurbo::Affine;
use lopdf::{Object, ObjectId, Stream};

use super::page::{PageImage, Tracing};
use crate::base::digest::Digest;
use crate::base::problem::{Code, Problem};

#[derive(Debug)]
pub(crate) enum Document {}

impl Document {
    pub fn open(name: String, _: Vec<u8>) -> Result<Self, Problem> {
        let message = format!("cannot read {name}: this program was built to read no PDFs");
        Err(Problem::error(Code::PdfUnreadable, message).help("build it with the `pdf` feature"))
    }

    pub fn name(&self) -> &str {
        match *self {}
    }

    pub fn digest(&self) -> Digest {
        match *self {}
    }

    pub fn pages(&self) -> usize {
        match *self {}
    }

    pub fn size(&self, _: usize) -> Option<kurbo::Size> {
        match *self {}
    }

    pub fn trace(&self, _: usize) -> Result<Tracing, Problem> {
        match *self {}
    }

    pub fn draw(&self, _: usize, _: Affine, _: u32, _: u32) -> Result<Vec<u8>, Problem> {
        match *self {}
    }

    pub fn image(&self, _: usize) -> Result<PageImage, Problem> {
        match *self {}
    }

    pub fn form(&self, _: usize) -> Result<(Stream, Affine), Problem> {
        match *self {}
    }

    pub fn object(&self, _: ObjectId) -> Result<Object, Problem> {
        match *self {}
    }
}
