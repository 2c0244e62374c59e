//! A PDF's objects in the form in which they can be written into another.

use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::{Dict, MaybeRef, Name, Object as Theirs, ObjectIdentifier};
use hayro::hayro_syntax::page::Page;
use lopdf::{Dictionary, Object, ObjectId, Stream, StringFormat, dictionary};

/// Entries that draw nothing. An editor's private data can be larger than all the rest.
const LEFT_BEHIND: &[&[u8]] = &[
    b"Length",
    b"Metadata",
    b"PieceInfo",
    b"StructParent",
    b"StructParents",
];

pub(super) fn form(page: &Page) -> Stream {
    let resources = page.resources();
    let kinds = [
        ("ExtGState", &resources.ext_g_states),
        ("Font", &resources.fonts),
        ("Properties", &resources.properties),
        ("ColorSpace", &resources.color_spaces),
        ("XObject", &resources.x_objects),
        ("Pattern", &resources.patterns),
        ("Shading", &resources.shadings),
    ];
    let names = kinds.into_iter().filter(|(_, names)| !names.is_empty());
    let names = names.map(|(kind, names)| (kind, entries(names).into()));
    let crop = page.intersected_crop_box();
    let bounds = [crop.x0, crop.y0, crop.x1, crop.y1].map(|side| Object::Real(side as f32));
    let mut form = dictionary! {
        "Subtype" => "Form",
        "BBox" => bounds.to_vec(),
        "Resources" => Dictionary::from_iter(names),
    };
    if let Some(group) = page.raw().get::<Dict>("Group") {
        form.set("Group", entries(&group));
    }
    Stream::new(form, page.page_stream().unwrap_or_default().to_vec())
}

pub(super) fn find(pdf: &Pdf, (number, generation): ObjectId) -> Object {
    let id = ObjectIdentifier::new(number, generation.into());
    match pdf.xref().get::<Theirs>(id) {
        // A way back to a page would bring the whole document along.
        Some(Theirs::Dict(dict))
            if matches!(
                dict.get::<Name>("Type").as_deref(),
                Some(b"Page" | b"Pages" | b"Catalog")
            ) =>
        {
            Object::Null
        }
        Some(object) => converted(MaybeRef::NotRef(object)),
        None => Object::Null,
    }
}

fn converted(object: MaybeRef<Theirs>) -> Object {
    let object = match object {
        MaybeRef::Ref(id) => return (id.obj_number, id.gen_number as u16).into(),
        MaybeRef::NotRef(object) => object,
    };
    match object {
        Theirs::Null(_) => Object::Null,
        Theirs::Boolean(truth) => truth.into(),
        Theirs::Number(number) if number.as_f64().fract() == 0.0 => number.as_i64().into(),
        Theirs::Number(number) => Object::Real(number.as_f32()),
        Theirs::String(text) => Object::String(text.as_bytes().into(), StringFormat::Hexadecimal),
        Theirs::Name(name) => Object::Name(name.to_vec()),
        Theirs::Dict(dict) => entries(&dict).into(),
        Theirs::Array(items) => Object::Array(items.raw_iter().map(converted).collect()),
        Theirs::Stream(stream) => {
            Stream::new(entries(stream.dict()), stream.raw_data().into_owned()).into()
        }
    }
}

fn entries(dict: &Dict) -> Dictionary {
    dict.entries()
        .filter(|(key, _)| !LEFT_BEHIND.contains(&&**key))
        .map(|(key, value)| (key.to_vec(), converted(value)))
        .collect()
}
