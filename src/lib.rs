mod card;
mod catalog;
mod deck;
mod review;
mod spoiler;
mod text;
