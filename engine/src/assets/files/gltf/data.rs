//! A glTF file's bytes: its container, its buffers, and the numbers that accessors pick from them.

use super::{Reader, item};
use crate::Result;
use crate::assets::files::{Budget, companions, quoted};
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::validation::{Checked, USize64};
use gltf::json::{self, Index, Root};
use std::borrow::Cow;
use std::path::Path;

/// The most elements in an accessor that is all zeros but for its sparse ones.
const MAX_IMPLIED: usize = 1 << 20;
const GLB_HEADER: usize = 12;

/// The JSON, and a GLB's binary chunk.
type Parts<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

pub fn split(bytes: &[u8]) -> Result<Parts<'_>> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes.into(), None));
    }
    let length = bytes
        .get(8..)
        .and_then(<[u8]>::first_chunk)
        .map(|length| u32::from_le_bytes(*length) as usize);
    let whole = length.filter(|&length| length > GLB_HEADER).and_then(|length| bytes.get(..length));
    let whole = whole.ok_or_else(|| {
        format!(
            "the GLB is cut short: it has {} bytes, and says {}",
            bytes.len(),
            length.unwrap_or(GLB_HEADER)
        )
    })?;
    let glb =
        gltf::Glb::from_slice(whole).map_err(|cause| format!("the GLB is damaged: {cause}"))?;
    Ok((glb.json, glb.bin))
}

pub fn buffers<'a>(
    root: &Root,
    mut blob: Option<Cow<'a, [u8]>>,
    folder: &Path,
    budget: &mut Budget,
) -> Result<Vec<Cow<'a, [u8]>>> {
    let mut load = |buffer: &json::Buffer| match &buffer.uri {
        Some(uri) => fetch(uri, folder, budget).map(Cow::Owned),
        None => {
            blob.take().ok_or("it has no address, and the file has no binary chunk for it".into())
        }
    };
    root.buffers
        .iter()
        .enumerate()
        .map(|(index, buffer)| {
            load(buffer).map_err(|cause| format!("buffer {index}: {cause}").into())
        })
        .collect()
}

/// The bytes in a data URI, or in the file that a relative one names.
pub fn fetch(uri: &str, folder: &Path, budget: &mut Budget) -> Result<Vec<u8>> {
    if let Ok(data) = data_url::DataUrl::process(uri) {
        return Ok(data.decode_to_vec().map_err(|_| "its data URI is not valid base64")?.0);
    }
    if budget.sealed {
        return Err(
            format!("it names the file {}, and must hold all its own data", quoted(uri)).into()
        );
    }
    // Some exporters do not encode a percent sign that is really in the name.
    let decoded = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    let path = companions::find(folder, &decoded)
        .or_else(|cause| companions::find(folder, uri).map_err(|_| cause))?;
    budget.read(&path).map_err(|cause| format!("{}: {cause}", quoted(uri)).into())
}

fn size(number: Option<USize64>) -> usize {
    number.map_or(0, |number| number.0.try_into().unwrap_or(usize::MAX))
}

/// One component, exactly. A normalised integer is a share of its largest value.
#[inline(always)]
fn number(bytes: &[u8], kind: ComponentType, normalized: bool) -> f64 {
    let (value, largest) = match kind {
        ComponentType::I8 => (f64::from(bytes[0] as i8), 127.0),
        ComponentType::U8 => (bytes[0].into(), 255.0),
        ComponentType::I16 => (i16::from_le_bytes([bytes[0], bytes[1]]).into(), 32767.0),
        ComponentType::U16 => (u16::from_le_bytes([bytes[0], bytes[1]]).into(), 65535.0),
        ComponentType::U32 => {
            (u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(), u32::MAX.into())
        }
        ComponentType::F32 => {
            return f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into();
        }
    };
    if normalized { (value / largest).max(-1.0) } else { value }
}

impl Reader<'_> {
    pub(super) fn view(&self, index: Index<json::buffer::View>) -> Result<&[u8]> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        item(&self.root.buffers, view.buffer, "buffer")?;
        let buffer = &self.buffers[view.buffer.value()];
        let bytes = buffer
            .get(size(view.byte_offset)..)
            .and_then(|rest| rest.get(..size(Some(view.byte_length))));
        bytes.ok_or_else(|| {
            format!(
                "buffer view {index} runs past the end of its buffer, which has {} bytes",
                buffer.len()
            )
            .into()
        })
    }

    /// `count` items of `width` bytes each, from `offset` into a view.
    fn items(
        &self,
        index: Index<json::buffer::View>,
        offset: usize,
        count: usize,
        width: usize,
    ) -> Result<impl Iterator<Item = &[u8]>> {
        let bytes = self.view(index)?;
        let stride = self.root.buffer_views[index.value()]
            .byte_stride
            .map_or(width, |stride| stride.0.max(width));
        let length = count
            .checked_sub(1)
            .map_or(0, |last| last.saturating_mul(stride).saturating_add(width));
        let span = bytes.get(offset..).and_then(|rest| rest.get(..length));
        Ok(span
            .ok_or_else(|| format!("it runs past the end of buffer view {index}"))?
            .chunks(stride))
    }

    pub(super) fn count(&self, index: Index<json::Accessor>) -> Result<usize> {
        let accessor = item(&self.root.accessors, index, "accessor")?;
        let count = size(Some(accessor.count));
        if accessor.buffer_view.is_none() && count > MAX_IMPLIED {
            return Err(format!("accessor {index} has {count} elements and no data, and the limit for that is {MAX_IMPLIED}").into());
        }
        Ok(count)
    }

    /// Gives `store` each element's place and up to four components; any that it lacks are 1.
    ///
    /// The caller has made room for [`count`](Self::count) elements.
    pub(super) fn elements(
        &self,
        index: Index<json::Accessor>,
        fewest: usize,
        store: impl FnMut(usize, [f64; 4]),
    ) -> Result {
        let accessor = item(&self.root.accessors, index, "accessor")?;
        self.read_accessor(accessor, fewest, store)
            .map_err(|cause| format!("accessor {index}: {cause}").into())
    }

    fn read_accessor(
        &self,
        accessor: &json::Accessor,
        fewest: usize,
        mut store: impl FnMut(usize, [f64; 4]),
    ) -> Result {
        let (Checked::Valid(GenericComponentType(kind)), Checked::Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            return Err("its type is not one of glTF's".into());
        };
        let (count, components) = (size(Some(accessor.count)), shape.multiplicity());
        if !(fewest..=4).contains(&components) {
            return Err(format!("its elements have {components} numbers, expected {fewest}").into());
        }
        let width = components * kind.size();
        let element = |bytes: &[u8]| {
            std::array::from_fn(|i| {
                if i < components {
                    number(&bytes[i * kind.size()..], kind, accessor.normalized)
                } else {
                    1.0
                }
            })
        };
        match accessor.buffer_view {
            Some(view) => self
                .items(view, size(accessor.byte_offset), count, width)?
                .enumerate()
                .for_each(|(i, bytes)| store(i, element(bytes))),
            None => (0..count).for_each(|i| store(i, element(&[0; 16]))),
        }

        let Some(json::accessor::sparse::Sparse { count: changes, indices, values, .. }) =
            &accessor.sparse
        else {
            return Ok(());
        };
        let Checked::Valid(IndexComponentType(index_kind)) = indices.component_type else {
            return Err("the type of its sparse indices is not one of glTF's".into());
        };
        let places = self.items(
            indices.buffer_view,
            size(Some(indices.byte_offset)),
            size(Some(*changes)),
            index_kind.size(),
        )?;
        for (place, bytes) in places.zip(self.items(
            values.buffer_view,
            size(Some(values.byte_offset)),
            size(Some(*changes)),
            width,
        )?) {
            let place = number(place, index_kind, false) as usize;
            if place >= count {
                return Err(
                    format!("a sparse index is {place}, but it has only {count} elements").into()
                );
            }
            store(place, element(bytes));
        }
        Ok(())
    }
}
